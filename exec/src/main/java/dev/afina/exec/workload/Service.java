package dev.afina.exec.workload;

import dev.afina.exec.Labels;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Stream;

/**
 * What makes a run's command a server.
 *
 * @param ready a shell line that succeeds once the server answers
 * @param load a shell line whose output is compared
 * @param warmUps how often the load runs before it is timed
 * @param figure finds the goal's figure in the load's output, as its first group; or is empty
 */
public record Service(String ready, String load, Goal goal, int warmUps, String figure) {
  /**
   * With this variable in a configuration, only the server's command runs, for a JVM that is to
   * answer a question or make an archive.
   */
  public static final String SERVER_ONLY = "AFINA_SERVER_ONLY";

  static final List<String> KEYS = List.of("ready", "load", "goal", "warmup", "figure");
  private static final int MOST_WARM_UPS = 1000;

  /** What is to get better. */
  public enum Goal {
    STARTUP("the times until the server is ready, and it is no slower under the load"),
    THROUGHPUT(
        "the times of the load after its warm-up, or of one request if `figure` gives a rate"),
    P99("the 99th percentiles after the warm-up");

    private final String figures;

    Goal(String figures) {
      this.figures = figures;
    }

    /** What the seconds in a result are. */
    public String figures() {
      return figures;
    }
  }

  /** Empty if {@code run} has none of its keys. */
  static Optional<Service> in(Section run) {
    if (KEYS.stream().noneMatch(run.table().keySet()::contains)) {
      return Optional.empty();
    }
    String name = run.text("goal").orElse("throughput");
    Goal goal =
        Stream.of(Goal.values())
            .filter(each -> Labels.of(each).equals(name))
            .findFirst()
            .orElseThrow(() -> run.fault("goal", "must be startup, throughput or p99"));
    String figure =
        goal == Goal.P99
            ? run.requiredText("figure", "the pattern of the 99th percentile in the load's output")
            : run.text("figure").orElse("");
    if (!figure.isEmpty()) {
      checkFigure(figure, run);
    }
    return Optional.of(
        new Service(
            run.requiredText("ready", "the command that succeeds once the server answers"),
            run.requiredText("load", "the command that sends the server its requests"),
            goal,
            run.number("warmup", 0, MOST_WARM_UPS).orElse(1),
            figure));
  }

  private static void checkFigure(String figure, Section run) {
    try {
      if (Pattern.compile(figure).matcher("").groupCount() == 0) {
        throw run.fault("figure", "needs a group in parentheses around the number");
      }
    } catch (PatternSyntaxException malformed) {
      throw run.fault("figure", "is a bad pattern: " + malformed.getDescription());
    }
  }
}
