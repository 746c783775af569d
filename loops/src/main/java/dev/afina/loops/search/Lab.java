package dev.afina.loops.search;

import dev.afina.build.Build;
import dev.afina.build.Flavour;
import dev.afina.build.Program;
import dev.afina.build.Variant;
import dev.afina.exec.Budget;
import dev.afina.exec.Progress;
import dev.afina.exec.sandbox.Snapshot;
import dev.afina.exec.trial.Executor;
import dev.afina.exec.trial.Outcome;
import dev.afina.exec.trial.Threading;
import dev.afina.exec.trial.Trial;
import dev.afina.exec.workload.Run;
import dev.afina.frontend.Directives;
import dev.afina.frontend.text.Edit;
import dev.afina.ir.Origin;
import dev.afina.ir.Reason;
import dev.afina.loops.venue.Venue;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.stream.Collectors;

/** Builds and runs versions of the program, and tells the user what became of them. */
final class Lab {
  private final Venue venue;
  private final Program program;
  private final Progress progress;
  private final TuneRequest request;
  private final Survey survey;
  private final Budget budget;

  Lab(Venue venue, Progress progress, TuneRequest request, Survey survey, Budget budget) {
    this.venue = venue;
    program = venue.program();
    this.progress = progress;
    this.request = request;
    this.survey = survey;
    this.budget = budget;
  }

  /** The program with one edit to each of some nests. */
  static Variant variant(Flavour flavour, Map<ProbedNest, Edit> edits) {
    Map<Path, String> texts = new HashMap<>();
    edits.keySet().stream()
        .collect(Collectors.groupingBy(nest -> nest.source().path()))
        .forEach((path, nests) ->
            texts.put(
                path,
                nests.getFirst().source().file().edited(nests.stream().map(edits::get).toList())));
    return new Variant(flavour, texts);
  }

  Program program() {
    return program;
  }

  Executor executor() {
    return venue.executor();
  }

  Venue venue() {
    return venue;
  }

  Progress progress() {
    return progress;
  }

  /** The seconds since the tuning began. */
  double now() {
    return budget.elapsed();
  }

  boolean mayReassociate() {
    return request.mayReassociate();
  }

  Build build(Variant variant, double limitSeconds) throws IOException {
    return program.build(List.of(variant), limitSeconds).getFirst();
  }

  /** The threads for a workload that runs at least so many {@code processes} at once. */
  Threading threading(int processes) {
    int ranks = program.runs().stream().mapToInt(Run::ranks).max().orElse(1);
    boolean openMp =
        program.sources().stream().anyMatch(source -> source.directives() == Directives.OPEN_MP);
    OptionalInt wanted =
        request.wantedThreads().isPresent() ? request.wantedThreads() : threadsSetForRuns();
    Threading threading =
        Threading.of(wanted, Math.max(ranks, processes), venue.machine().threads());
    return openMp ? threading : threading.withThreads(1);
  }

  private OptionalInt threadsSetForRuns() {
    return program.runs().stream()
        .map(run -> run.environment().getOrDefault("OMP_NUM_THREADS", ""))
        .filter(count -> count.matches("[1-9]\\d{0,3}"))
        .mapToInt(Integer::parseInt)
        .min();
  }

  Trial trial(Snapshot build, Map<String, String> environment, double limitSeconds) {
    return new Trial(
        build, program.root().toString(), program.runs(), environment, limitSeconds, false);
  }

  /** Runs a trial of a build that has probes. */
  Observation observe(Trial trial) throws IOException {
    return Observation.of(executor().run(probing(trial)));
  }

  /** The same for trials whose times only the search needs, each in the lane that built it. */
  List<Observation> observeApart(List<Trial> trials) throws IOException {
    List<Observation> observations = new ArrayList<>();
    for (Outcome outcome : venue.runApart(trials.stream().map(this::probing).toList())) {
      observations.add(Observation.of(outcome));
    }
    return observations;
  }

  private Trial probing(Trial trial) {
    return trial.setting(Map.of("AFINA_NESTS", Integer.toString(survey.probeCount())));
  }

  /** {@code trial}, with the clocks that the program reads running {@code rate} times as fast. */
  static Trial withSkewedClocks(Trial trial, double rate) {
    return trial.setting(Map.of("AFINA_CLOCK_RATE", Double.toString(rate)));
  }

  void report(Reason reason) {
    Origin origin = reason.origin();
    progress.reason(
        new Origin(fileOf(origin), origin.line(), origin.column()).toString(),
        reason.id(),
        reason.message());
  }

  String fileOf(Origin origin) {
    return request.shown(Path.of(origin.file())).toString();
  }

  String placeOf(ProbedNest nest) {
    return fileOf(nest.site().origin()) + ":" + nest.site().origin().line();
  }
}
