package dev.afina.build;

import dev.afina.exec.BadInput;
import dev.afina.exec.Budget;
import dev.afina.exec.process.Ending;
import dev.afina.exec.sandbox.Snapshot;
import java.util.Locale;

/** What came of building a {@link Variant}. */
public sealed interface Build {
  /** The inputs together with what the build made, and how long it took. */
  record Made(Snapshot files, double seconds) implements Build {}

  /** A build that ended badly, with what its tools printed. */
  record Failed(Ending ending, String log) implements Build {
    /** The first line of the log that tells of an error. */
    public String cause() {
      return log.lines()
          .filter(line -> line.toLowerCase(Locale.ROOT).contains("error"))
          .findFirst()
          .orElse("the build " + ending.phrase());
    }
  }

  /** The files of a build of the user's own code, whose failure is the user's to mend. */
  default Snapshot required(Budget budget) {
    return switch (this) {
      case Made made -> made.files();
      case Failed failed when failed.ending().equals(Ending.OUT_OF_TIME) ->
          throw budget.outlastedBy("the build");
      case Failed failed ->
          throw new BadInput(
              "build-failed",
              "the program does not build: the build "
                  + failed.ending().phrase()
                  + "\n"
                  + failed.log());
    };
  }
}
