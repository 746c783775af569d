package dev.afina.exec.cluster;

import com.fasterxml.jackson.databind.JsonNode;
import dev.afina.exec.BadInput;
import dev.afina.exec.Digest;
import dev.afina.exec.Host;
import dev.afina.exec.runner.Processor;
import dev.afina.exec.runner.Program;
import dev.afina.exec.sandbox.Level;
import dev.afina.exec.trial.Build;
import dev.afina.exec.trial.Configuration;
import dev.afina.exec.trial.Outcome;
import dev.afina.exec.trial.Trial;
import dev.afina.exec.workload.Run;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the submitter and its jobs tell each other. */
final class Messages {
  static final int FORMAT = 3;
  static final String SPEC_FILE = "order.json";

  /** The part of the shared folder that trials may write to. */
  static final String FILES_FOLDER = "files";

  private Messages() {}

  /**
   * What every job begins with.
   *
   * @param target from which it opens the program
   * @param timesOriginal whether there are other nodes to be compared with
   */
  record JobSpec(
      int format,
      JsonNode target,
      Fingerprint program,
      Path root,
      Path out,
      Path input,
      boolean unconfined,
      boolean timesOriginal,
      int nodes) {}

  /** Tells whether two machines have opened the same program. */
  record Fingerprint(Map<String, Digest> digests, List<Run> runs, String build) {
    static Fingerprint of(Program program) throws IOException {
      Map<String, Digest> digests = new HashMap<>();
      for (Map.Entry<Path, Path> file : program.frozen().entrySet()) {
        digests.put(file.getKey().toString(), Digest.of(file.getValue()));
      }
      return new Fingerprint(digests, program.workload().runs(), program.buildCommand(Map.of()));
    }

    /** Names a file, or else the settings, that {@code other} has in another state. */
    Optional<String> differenceFrom(Fingerprint other) {
      return Stream.concat(digests.keySet().stream(), other.digests.keySet().stream())
          .filter(file -> !Objects.equals(digests.get(file), other.digests.get(file)))
          .min(Comparator.naturalOrder())
          .or(() -> Optional.of("the build or a run").filter(_ -> !equals(other)));
    }
  }

  /** A job's first message, after it has built the original. The time is 0 if it did not run it. */
  record Handshake(
      Host host, Processor processor, Level level, double originalSeconds, @Nullable Fault fault) {}

  /** A {@link BadInput} on a node. */
  record Fault(String id, String message) {
    static Fault of(BadInput failure) {
      return new Fault(failure.id(), String.valueOf(failure.getMessage()));
    }

    BadInput in(Job job) {
      return new BadInput(id, "in Slurm job " + job + ", " + message);
    }
  }

  /**
   * Asks a job to build the configurations that it lacks, and then, if all builds succeed, to run
   * the {@code trial} or to hand over the first executable.
   *
   * @param seconds what is left of the budget
   */
  record Task(
      List<Configuration> builds,
      double buildSeconds,
      @Nullable Trial trial,
      boolean wantsExecutable,
      double seconds) {
    double longestSeconds() {
      return buildSeconds * builds.size() + (trial == null ? 0 : trial.limitSeconds());
    }
  }

  /** A {@link Build} as plain data. */
  record Built(double seconds, Build.@Nullable Failed failure) {
    static Built of(Build build) {
      return switch (build) {
        case Build.Made made -> new Built(made.seconds(), null);
        case Build.Failed failed -> new Built(0, failed);
      };
    }

    Build build() {
      return failure == null ? new Build.Made(seconds) : failure;
    }
  }

  /** The files that it names are in the shared folder. */
  record Answer(
      List<Built> builds,
      @Nullable Outcome outcome,
      @Nullable Path executable,
      @Nullable Fault fault) {}
}
