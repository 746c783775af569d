package dev.afina.exec.runner;

import dev.afina.exec.Budget;
import dev.afina.exec.Progress;
import dev.afina.exec.process.Supervisor;
import dev.afina.exec.sandbox.Confinement;
import dev.afina.exec.sandbox.Sandbox;
import dev.afina.exec.sandbox.SandboxInputs;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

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

  /** A sandbox around these {@link SandboxInputs}, without Afina's own folders. */
  public Sandbox sandbox(List<Path> projects, List<Path> nearby, List<Path> named)
      throws IOException {
    // A winner is tried at its place in the out folder, so a sandbox must map that folder too.
    List<Path> all = Stream.concat(named.stream(), Stream.of(out.resolve("winner"))).toList();
    return confinement.around(
        new SandboxInputs(projects, nearby, all, List.of(out, supervisor.scratch())), progress);
  }
}
