package dev.afina.loops.venue;

import dev.afina.build.Build;
import dev.afina.build.FileSet;
import dev.afina.build.Flavour;
import dev.afina.build.Program;
import dev.afina.build.Variant;
import dev.afina.exec.BadInput;
import dev.afina.exec.Digest;
import dev.afina.exec.Host;
import dev.afina.exec.cluster.Job;
import dev.afina.exec.trial.Outcome;
import dev.afina.exec.trial.Trial;
import dev.afina.polyhedral.Machine;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What the submitter and its jobs tell each other. */
final class Messages {
  static final int FORMAT = 1;
  static final String ORDER_FILE = "order.json";

  private Messages() {}

  /**
   * What every job begins with.
   *
   * @param files null for the project in {@code root}
   * @param sources stands for their texts, as the submitter read them
   * @param timesOriginal whether there are other nodes to be compared with
   */
  record Order(
      int format,
      Path root,
      @Nullable FileSet files,
      Path out,
      Digest sources,
      boolean timesOriginal) {
    static Digest digestOf(Program program) {
      return Digest.of(program.sources().stream().map(source -> source.file().stored()).toList());
    }
  }

  /** What a job says when it has built the original. The run took no seconds if it was not made. */
  record Greeting(Host host, Machine machine, double originalSeconds, @Nullable Fault fault) {}

  /** A {@link BadInput} on a node. */
  record Fault(String id, String message) {
    static Fault of(BadInput failure) {
      return new Fault(failure.id(), String.valueOf(failure.getMessage()));
    }

    BadInput in(Job job) {
      return new BadInput(id, "in Slurm job " + job + ", " + message);
    }
  }

  /** A {@link Variant} by its number. The original has 0. */
  record Version(int number, Flavour flavour, Map<String, String> texts) {
    static Version of(int number, Variant variant) {
      Map<String, String> texts = new HashMap<>();
      variant.texts().forEach((path, text) -> texts.put(path.toString(), text));
      return new Version(number, variant.flavour(), texts);
    }

    Variant variant() {
      Map<Path, String> byPath = new HashMap<>();
      texts.forEach((path, text) -> byPath.put(Path.of(path), text));
      return new Variant(flavour, byPath);
    }
  }

  /**
   * To build those of the versions that the job lacks, and to run the first if there is a trial.
   *
   * @param trial whose files and runs the job replaces with its own
   * @param seconds what is left of the budget
   */
  record Task(List<Version> versions, double buildSeconds, @Nullable Trial trial, double seconds) {}

  /** What came of building a version. */
  record Built(double seconds, Build.@Nullable Failed failure) {}

  /** The files of its {@code outcome} are in the shared folder. */
  record Answer(List<Built> builds, @Nullable Outcome outcome, @Nullable Fault fault) {}
}
