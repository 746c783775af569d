package dev.afina.cli;

import dev.afina.build.FileSet;
import dev.afina.cli.terminal.TerminalProgress;
import dev.afina.exec.BadInput;
import dev.afina.exec.workload.Project;
import dev.afina.exec.workload.ProjectFile;
import dev.afina.loops.search.Factor;
import dev.afina.loops.search.FactorChoice;
import dev.afina.loops.search.TuneRequest;
import dev.afina.loops.search.Tuner;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/**
 * Finds the workload of {@code --factor auto}, and has the factors raced on it.
 *
 * @param named the program as the command line gives it, with the loop's file first
 */
record AutoFactor(FileSet named, WorkloadOptions workload, Invocation invocation) {
  FactorChoice choose(int line, List<Factor> factors) throws IOException {
    Path file = named.directory().resolve(named.files().getFirst());
    TuneRequest.Target target = target(file);
    TuneRequest request = workload.request(target, Optional.empty(), invocation);
    try (TerminalProgress progress = invocation.terminal().progress()) {
      return new Tuner(progress).chooseFactor(request, file, line, factors);
    } catch (BadInput bad) {
      if (bad.id().equals("build-failed") && target instanceof TuneRequest.OfFiles) {
        throw bad.advising(
            "--factor auto runs the whole program: name all its files after FILE:LINE, or list this"
                + " one under `sources` in afina.toml.");
      }
      throw bad;
    }
  }

  /** The project that {@code file} belongs to, unless the user has spelled out a program. */
  private TuneRequest.Target target(Path file) throws IOException {
    if (named.files().size() == 1 && named.arguments().isEmpty()) {
      Path real = file.toRealPath();
      Optional<Project> project =
          ProjectFile.nearest(real).filter(found -> found.mayChange(found.root().relativize(real)));
      if (project.isPresent()) {
        workload.requireNoFlags(named);
        return new TuneRequest.OfProject(project.get());
      }
    }
    return new TuneRequest.OfFiles(named);
  }
}
