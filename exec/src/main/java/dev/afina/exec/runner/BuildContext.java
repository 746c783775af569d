package dev.afina.exec.runner;

import dev.afina.exec.Budget;
import dev.afina.exec.Progress;
import dev.afina.exec.process.Supervisor;
import dev.afina.exec.sandbox.Confinement;
import dev.afina.exec.sandbox.Inputs;
import dev.afina.exec.sandbox.Sandbox;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/**
 * What every build and run of one tuning needs.
 *
 * @param environment the user's
 * @param out the folder for results, which is no input
 */
public record BuildContext(
    Supervisor supervisor,
    Confinement confinement,
    Budget budget,
    Progress progress,
    Map<String, String> environment,
    Path out) {

  /** A sandbox around these {@link Inputs}, without Afina's own folders. */
  public Sandbox sandbox(List<Path> projects, List<Path> nearby, List<Path> named)
      throws IOException {
    return confinement.around(
        new Inputs(projects, nearby, named, List.of(out, supervisor.scratch())), progress);
  }
}
