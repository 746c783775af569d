package dev.afina.cli;

import dev.afina.build.FileSet;
import dev.afina.build.Target;
import dev.afina.cli.terminal.TerminalProgress;
import dev.afina.exec.BadInput;
import dev.afina.exec.workload.Project;
import dev.afina.exec.workload.ProjectFile;
import dev.afina.ir.Origin;
import dev.afina.loops.search.Factor;
import dev.afina.loops.search.LoopOptions;
import dev.afina.loops.search.UnrollOptimization;
import dev.afina.tuner.Tuning;
import dev.afina.tuner.out.OutFolder;
import dev.afina.tuner.race.Speedup;
import dev.afina.tuner.result.Conclusion;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Finds the workload of {@code --factor auto}, and has the factors raced on it.
 *
 * @param named the program as the command line gives it, with the loop's file first
 */
record AutoFactor(FileSet named, WorkloadOptions workload, Invocation invocation) {
  /**
   * What came of the race.
   *
   * @param table the lines that show it; {@code patch} and {@code git apply} skip them
   * @param message what the winner does, or why there is none
   * @param tuned the loop's file with the winner
   */
  record Choice(List<String> table, Origin loop, String message, Optional<String> tuned) {}

  Choice choose(int line, List<Factor> factors) throws IOException, InterruptedException {
    Path file = named.directory().resolve(named.files().getFirst());
    Optional<Project> project = projectOf(file);
    Target target =
        project.isPresent()
            ? new Target.OfProject(project.get().root(), workload.status())
            : new Target.OfFiles(named, workload.status());
    Path out = project.map(Project::root).orElse(invocation.directory()).resolve(OutFolder.USUAL);
    UnrollOptimization unroll =
        new UnrollOptimization(file, line, factors, new LoopOptions(invocation.directory(), false));
    try (TerminalProgress progress = invocation.terminal().progress()) {
      Tuning tuning =
          workload
              .setup(target, project, out, false, Optional.empty(), invocation)
              .run(List.of(unroll), progress, (driver, _, _) -> driver.run(_ -> {}));
      return choice(unroll.rows(tuning), unroll.loop(), tuning);
    } catch (BadInput bad) {
      if (bad.id().equals("build-failed") && project.isEmpty()) {
        throw bad.advising(
            "--factor auto runs the whole program: name all its files after FILE:LINE, or list this"
                + " one under `sources` in afina.toml.");
      }
      throw bad;
    }
  }

  /** The project that {@code file} belongs to, unless the user has spelled out a program. */
  private Optional<Project> projectOf(Path file) throws IOException {
    if (named.files().size() > 1 || !named.arguments().isEmpty()) {
      return Optional.empty();
    }
    Path real = file.toRealPath();
    Optional<Project> project =
        ProjectFile.nearest(real).filter(found -> found.mayChange(found.root().relativize(real)));
    project.ifPresent(_ -> workload.requireNoFlags(named));
    return project;
  }

  private static Choice choice(List<UnrollOptimization.Row> rows, Origin loop, Tuning tuning) {
    Conclusion conclusion = tuning.whole();
    Optional<String> speedup = Optional.ofNullable(conclusion.speedup()).map(Speedup::phrase);
    List<String> table = new ArrayList<>();
    if (!rows.isEmpty()) {
      table.add("%-8s  %10s  %8s  %4s".formatted("factor", "time", "speed-up", "runs"));
    }
    for (UnrollOptimization.Row row : rows) {
      table.add(
          "%-8s  %8.3f s  %7.2fx  %4d%s"
              .formatted(
                  row.label(),
                  row.standing().seconds(),
                  row.standing().speedup(),
                  row.standing().runs(),
                  row.summary().isPresent() ? "  chosen" : ""));
    }
    Optional<UnrollOptimization.Row> winner =
        rows.stream().filter(row -> row.summary().isPresent()).findFirst();
    if (winner.isEmpty()) {
      return new Choice(
          table,
          loop,
          conclusion.explanation() + speedup.map(": "::concat).orElse(""),
          Optional.empty());
    }
    table.add(
        "Faster: %s with --factor %s, on fresh runs."
            .formatted(speedup.orElseThrow(), winner.get().label()));
    table.add("Verified: " + conclusion.explanation() + ".");
    Optional.ofNullable(conclusion.lastBits())
        .ifPresent(lastBits -> table.add(lastBits.sentence()));
    return new Choice(
        table,
        loop,
        winner.get().summary().orElseThrow(),
        tuning.winner().sources().values().stream().findFirst());
  }
}
