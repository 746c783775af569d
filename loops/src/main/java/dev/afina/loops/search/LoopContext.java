package dev.afina.loops.search;

import dev.afina.build.Source;
import dev.afina.build.SourceProgram;
import dev.afina.exec.FilePaths;
import dev.afina.exec.Progress;
import dev.afina.exec.trial.BuildMode;
import dev.afina.exec.trial.Configuration;
import dev.afina.exec.trial.Threading;
import dev.afina.frontend.Directives;
import dev.afina.frontend.text.Edit;
import dev.afina.ir.Origin;
import dev.afina.ir.Reason;
import dev.afina.loops.Machines;
import dev.afina.polyhedral.Machine;
import dev.afina.tuner.BudgetPlanner;
import dev.afina.tuner.Remark;
import dev.afina.tuner.SearchContext;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * What the searches of loops share: the program's sources, its threads, and the way to name a nest.
 *
 * @param originalSeconds what a trial of the original takes
 */
record LoopContext(SearchContext search, LoopOptions options, double originalSeconds) {
  static LoopContext of(SearchContext search, LoopOptions options) throws IOException {
    return new LoopContext(search, options, search.baseSeconds());
  }

  SourceProgram program() {
    return (SourceProgram) search.program();
  }

  BudgetPlanner planner() {
    return search.planner();
  }

  Progress progress() {
    return search.progress();
  }

  /** The base with one edit to each of some nests. */
  Configuration edited(BuildMode mode, Map<ProbedNest, Edit> edits) {
    Map<Path, String> texts = new HashMap<>();
    edits.keySet().stream()
        .collect(Collectors.groupingBy(nest -> nest.source().path()))
        .forEach((path, nests) ->
            texts.put(
                path,
                nests.getFirst().source().file().edited(nests.stream().map(edits::get).toList())));
    Configuration edited = search.base().withSources(texts).withMode(mode);
    return mode == BuildMode.PLAIN
        ? edited
        : edited.withEnvironment(ProbeRecord.roomFor(edits.keySet()));
  }

  Threading threading() {
    return search.evaluator().threading().orElseThrow();
  }

  boolean hasSeveralRuns() {
    return program().workload().runs().size() > 1;
  }

  Machine machineFor(Source source) {
    return Machines.of(
        search.runner().processor(),
        source.directives() == Directives.OPEN_MP ? threading().threads() : 1);
  }

  /** Any thread may call this. */
  void report(Reason reason) {
    Origin origin = reason.origin();
    synchronized (search) {
      progress()
          .reason(
              new Origin(fileOf(origin), origin.line(), origin.column()).toString(),
              reason.id(),
              program().inUsersTerms(reason.message()));
    }
  }

  Remark blocked(HotLoop loop, Reason reason) {
    return loop.remark(
        Remark.Kind.BLOCKED,
        reason.id(),
        program().inUsersTerms(reason.message()),
        reason.advice().orElse(""));
  }

  String fileOf(Origin origin) {
    Path file = Path.of(program().inUsersTerms(origin.file()));
    return FilePaths.relativeIfInside(options.directory(), file).toString();
  }
}
