package dev.afina.exec.runner;

import dev.afina.exec.Host;
import dev.afina.exec.sandbox.Level;
import dev.afina.exec.trial.Build;
import dev.afina.exec.trial.Configuration;
import dev.afina.exec.trial.Outcome;
import dev.afina.exec.trial.Trial;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Where configurations of one program are built and run, each time in the sandbox. */
public interface Runner {
  Host host();

  /** Those of all nodes that one run may use. */
  default int cores() {
    return host().cores();
  }

  Processor processor();

  /** Of the sandbox in which trials run. */
  Level level();

  /**
   * A new folder that every trial sees at the same path, and can really write to. It goes when
   * Afina ends.
   */
  Path newFolder(String purpose) throws IOException;

  /** Builds them for {@link #run}. The original has been built already. */
  List<Build> build(List<Configuration> configurations, double limitSeconds) throws IOException;

  /**
   * Runs a configuration that has been built, from the same inputs each time. Any two outcomes can
   * be compared, unless {@link #moves} has changed between them.
   */
  Outcome run(Trial trial) throws IOException;

  /**
   * Runs trials whose times do not matter, at once if they cannot disturb each other's results.
   * Each keeps its limit, and may be slower than it is alone.
   */
  default List<Outcome> runTogether(List<Trial> trials) throws IOException {
    return runInTurn(trials);
  }

  /**
   * A copy of the workload's executable as the build of {@code configuration} has left it, under
   * the same name.
   */
  Path executableOf(Configuration configuration) throws IOException;

  /** How often {@link #run} has gone on to another machine. */
  default int moves() {
    return 0;
  }

  /** How many trials can run side by side, each on a machine of its own. */
  default int lanes() throws IOException {
    return 1;
  }

  /** Distributes the builds over the lanes, round robin. */
  default List<Build> buildApart(List<Configuration> configurations, double limitSeconds)
      throws IOException {
    return build(configurations, limitSeconds);
  }

  /**
   * Runs each trial where it was built. Its probes scale their times to the machine that {@link
   * #run} uses.
   */
  default List<Outcome> runApart(List<Trial> trials) throws IOException {
    return runInTurn(trials);
  }

  private List<Outcome> runInTurn(List<Trial> trials) throws IOException {
    List<Outcome> outcomes = new ArrayList<>();
    for (Trial trial : trials) {
      outcomes.add(run(trial));
    }
    return outcomes;
  }
}
