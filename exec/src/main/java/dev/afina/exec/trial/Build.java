package dev.afina.exec.trial;

import dev.afina.exec.BadInput;
import dev.afina.exec.Budget;
import dev.afina.exec.process.Ending;
import java.util.Locale;

/** What came of building a {@link Configuration}. The runner keeps what was made. */
public sealed interface Build {
  record Made(double seconds) implements Build {}

  /** A build that ended badly, with what its tools printed. */
  record Failed(Ending ending, String log) implements Build {
    /** The first line of the log that tells of an error. */
    public String cause() {
      return log.lines()
          .filter(line -> line.toLowerCase(Locale.ROOT).contains("error"))
          .findFirst()
          .orElse("the build " + ending.phrase());
    }

    /** The error to report when the user's unchanged code does not build. */
    public BadInput asBadInput(Budget budget) {
      return ending.equals(Ending.OUT_OF_TIME)
          ? budget.outlastedBy("the build")
          : new BadInput(
              "build-failed",
              "the program does not build: the build " + ending.phrase() + "\n" + log);
    }
  }
}
