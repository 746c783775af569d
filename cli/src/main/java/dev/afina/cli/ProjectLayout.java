package dev.afina.cli;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.afina.build.Relinking;
import dev.afina.build.Workshop;
import dev.afina.cli.terminal.Severity;
import dev.afina.cli.terminal.TerminalProgress;
import dev.afina.exec.BadInput;
import dev.afina.exec.Budget;
import dev.afina.exec.Host;
import dev.afina.exec.process.Supervisor;
import dev.afina.exec.trial.Harness;
import dev.afina.exec.trial.Threading;
import dev.afina.exec.workload.Project;
import dev.afina.exec.workload.Run;
import dev.afina.layout.bolt.Bolt;
import dev.afina.layout.tune.LayoutCycle;
import dev.afina.layout.tune.LayoutResult;
import dev.afina.loops.search.TuneRequest;
import dev.afina.tuner.change.ChangeSet;
import dev.afina.tuner.change.FileChange;
import dev.afina.tuner.out.OutFolder;
import dev.afina.tuner.race.Speedup;
import dev.afina.tuner.result.Result;
import dev.afina.tuner.result.Verdict;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * The second half of tuning a project that names its {@code program}.
 *
 * @param budget of both halves
 */
record ProjectLayout(
    TuneRequest request,
    Project project,
    Path program,
    Budget budget,
    Invocation invocation,
    Ledger ledger) {
  private static final double LOOPS_SHARE = 0.55;

  /** Finds out now, and not after the loops, that BOLT is missing. */
  static ProjectLayout startingNow(
      TuneRequest request, Project project, Path program, Invocation invocation, Ledger ledger)
      throws IOException {
    Bolt.locate(request.environment());

    return new ProjectLayout(
        request, project, program, Budget.startingNow(request.budget()), invocation, ledger);
  }

  TuneRequest forLoops() {
    return request.within(
        request.budget().map(all -> Duration.ofMillis((long) (LOOPS_SHARE * all.toMillis()))));
  }

  /** Lays out the program with the {@code loops} that won, and adds that to their result. */
  Verdict run(Optional<Result> loops, OutFolder out) throws IOException {
    Path binary = LayoutCycle.binaryIn(request.out(), program);
    if (loops.isPresent()) {
      ledger.store(out, loops.get());
    }
    Optional<Result> won = loops.filter(result -> result.verdict() == Verdict.FASTER);
    LayoutResult layout;
    try {
      layout = layOut(binary, won, out);
    } catch (BadInput failure) {
      if (won.isEmpty()) {
        throw failure;
      }
      invocation
          .terminal()
          .report(
              Severity.WARNING,
              "the program is not laid out: " + failure.getMessage(),
              failure.id());
      ledger.publish(out, won.get(), Host.current());
      return Verdict.FASTER;
    }
    ledger.conclude(new LayoutSummary(layout, invocation.shown(binary).toString()));
    ledger.publish(out, loops.isPresent() ? joined(loops.get(), layout) : layout, layout.machine());
    return won.isPresent() ? Verdict.FASTER : layout.verdict();
  }

  private LayoutResult layOut(Path binary, Optional<Result> won, OutFolder out) throws IOException {
    Map<String, String> environment = request.environment();
    Budget left = request.budget().isPresent() ? budget : Budget.startingNow(Optional.empty());
    try (TerminalProgress progress = ledger.progress();
        Supervisor supervisor = Supervisor.inTemporaryFolder(request.directory(), environment)) {
      progress.step("linking the program for its layout");

      Workshop workshop =
          Workshop.inScratch(supervisor, left, progress, environment, request.out());
      List<FileChange> changes =
          out.changes().filter(_ -> won.isPresent()).map(ChangeSet::changes).orElse(List.of());
      Harness harness =
          new Relinking(workshop, project, program)
              .harness(
                  changes.stream().collect(Collectors.toMap(FileChange::file, FileChange::after)),
                  won.map(this::threadsOf).orElse(Map.of()));
      return new LayoutCycle(harness, binary, supervisor, left, environment, progress).run(out);
    }
  }

  private Map<String, String> threadsOf(Result loops) {
    int ranks = project.runs().stream().mapToInt(Run::ranks).max().orElse(1);
    return new Threading(loops.setting().threads(), ranks).bound();
  }

  /** The layout was timed against the tuned loops, so the two gains multiply. */
  private static ObjectNode joined(Result loops, LayoutResult layout) {
    ObjectMapper json = new ObjectMapper();
    ObjectNode all = json.valueToTree(loops);
    all.set("layout", json.valueToTree(layout));
    if (layout.verdict() == Verdict.FASTER) {
      Speedup gain = requireNonNull(layout.speedup());
      if (loops.verdict() == Verdict.FASTER) {
        gain = gain.times(requireNonNull(loops.speedup()));
      } else {
        all.put("explanation", layout.explanation());
      }
      all.set("verdict", json.valueToTree(Verdict.FASTER));
      all.set("speedup", json.valueToTree(gain));
      all.withArrayProperty("changes").add(all.at("/layout/changes/0"));
    }
    return all;
  }
}
