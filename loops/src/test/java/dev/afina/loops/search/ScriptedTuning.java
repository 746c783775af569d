package dev.afina.loops.search;

import dev.afina.build.FileSet;
import dev.afina.build.Target;
import dev.afina.exec.Budget;
import dev.afina.exec.Host;
import dev.afina.exec.Progress;
import dev.afina.exec.Resource;
import dev.afina.exec.process.Command;
import dev.afina.exec.process.Supervisor;
import dev.afina.exec.runner.BuildContext;
import dev.afina.exec.runner.LocalRunner;
import dev.afina.exec.runner.Program;
import dev.afina.exec.sandbox.Confinement;
import dev.afina.ir.Nest;
import dev.afina.polyhedral.Optimizer;
import dev.afina.tuner.Driver;
import dev.afina.tuner.Findings;
import dev.afina.tuner.Optimization;
import dev.afina.tuner.Remark;
import dev.afina.tuner.Tuning;
import dev.afina.tuner.history.History;
import dev.afina.tuner.result.Conclusion;
import dev.afina.tuner.result.Milestone;
import dev.afina.tuner.result.Verdict;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.BiFunction;

/** Tunes a real program through the real driver, with versions that are good or bad on purpose. */
final class ScriptedTuning implements Progress {
  final List<String> reasons = new ArrayList<>();
  final List<String> steps = new ArrayList<>();
  final Map<String, String> environment = new HashMap<>();
  boolean reassociate;
  boolean confined = true;
  OptionalInt threads = OptionalInt.of(2);

  /** The conclusion, and what the search has to tell. */
  record Result(
      Verdict verdict,
      String explanation,
      Conclusion conclusion,
      List<HotSpot> hotSpots,
      List<Milestone> progress,
      List<Remark> remarks,
      Map<String, String> sources,
      double seconds) {
    List<HotSpot> changes() {
      return hotSpots.stream().filter(HotSpot::changed).toList();
    }

    String source() {
      return sources.values().iterator().next();
    }
  }

  ScriptedTuning() {
    environment.putAll(Map.of("CFLAGS", "-O0 -fopenmp", "PATH", System.getenv("PATH")));
  }

  /** Writes repeats.c into {@code folder}. */
  static Target repeats(Path folder, String seed, int status) throws IOException {
    Files.writeString(
        folder.resolve("repeats.c"), new Resource(ScriptedTuning.class, "repeats.c").text());
    return new Target.OfFiles(
        new FileSet(
            folder,
            List.of(Path.of("repeats.c")),
            List.of("-DSEED=" + seed, "-DSTATUS=" + status),
            List.of(),
            List.of()),
        status);
  }

  Result tune(
      Target target, Path folder, Path home, BiFunction<Nest, Duration, Optimizer> optimizers)
      throws IOException {
    Budget budget = Budget.startingNow(Optional.empty());
    try (Supervisor supervisor = Supervisor.inTemporaryFolder(folder, Map.of());
        History history = new History(home, Host.current().key())) {
      BuildContext build =
          new BuildContext(
              supervisor,
              confined
                  ? Confinement.best(supervisor, environment)
                  : Confinement.unconfined(supervisor),
              budget,
              this,
              environment,
              folder.resolve("out"));
      Program program = target.open(build);
      Optimization loops = new LoopOptimization(new LoopOptions(folder, reassociate), optimizers);
      Tuning tuning =
          new Driver(
                  new Driver.Request(
                      build, program, List.of(loops), false, threads, budget.elapsed()),
                  new LocalRunner(build, program, Command.NO_INPUT),
                  history)
              .run(_ -> {});
      Findings findings = tuning.stages().getFirst().findings();
      List<HotSpot> spots =
          ((List<?>) findings.details().get("hotSpots")).stream().map(HotSpot.class::cast).toList();
      return new Result(
          tuning.whole().verdict(),
          tuning.whole().explanation(),
          tuning.whole(),
          spots,
          findings.progress(),
          tuning.remarks(),
          tuning.winner().sources(),
          budget.elapsed());
    }
  }

  @Override
  public void expect(Duration total) {}

  @Override
  public void step(String activity) {
    steps.add(activity);
  }

  @Override
  public void note(String message) {}

  @Override
  public void reason(String place, String id, String message) {
    reasons.add(place + " " + id + " " + message);
  }
}
