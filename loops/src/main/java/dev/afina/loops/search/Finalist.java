package dev.afina.loops.search;

import dev.afina.tuner.BudgetPlanner;
import dev.afina.tuner.NoWinner;

import static java.util.Objects.requireNonNull;

import dev.afina.build.Build;
import dev.afina.build.Flavour;
import dev.afina.build.Program;
import dev.afina.build.Variant;
import dev.afina.exec.sandbox.Snapshot;
import dev.afina.ir.Version;
import dev.afina.tuner.change.FileChange;
import dev.afina.tuner.compare.Tolerance;
import dev.afina.tuner.result.Verdict;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Winners that have passed the check.
 *
 * @param plain their sources, as the user would get them
 * @param build of those sources
 * @param tolerance within which they passed
 */
record Finalist(Variant plain, Snapshot build, Tolerance tolerance, boolean usesThreads) {

  /**
   * Checks the search's winners. A wrong one gives way to its runner-up, as long as time allows.
   */
  static Finalist choose(Lab lab, HotNests nests, Search search, Check check, BudgetPlanner timetable)
      throws IOException {
    NoWinner none = search.withoutAWinner();
    search.raiseFloors();
    for (Map<HotNest, Candidate> winners = nests.winners();
        !winners.isEmpty();
        winners = nests.winners()) {
      Tolerance tolerance = check.toleranceFor(winners.values());
      lab.progress()
          .step(
              "checking the results, "
                  + (tolerance.isExact() ? "bit for bit" : "within " + tolerance.phrase()));
      Variant plain = HotNests.plain(winners);
      List<Build> builds =
          lab.program()
              .build(
                  List.of(nests.probed(Flavour.CHECKING, winners), plain), timetable.remaining());
      Optional<String> fault = check.fault(check.run(builds.getFirst()), tolerance);
      if (fault.isEmpty()) {
        return new Finalist(plain, Check.made(builds.getLast()), tolerance, usesThreads(winners));
      }
      check.dropCulprit(nests, winners, fault.get());
      search.resume();
      search.raiseFloors();
      none =
          new NoWinner(
              Verdict.NO_GAIN,
              "no candidate was both faster and right; with the last, " + fault.get());
    }
    throw none;
  }

  private static boolean usesThreads(Map<HotNest, Candidate> winners) {
    return winners.values().stream()
        .flatMap(candidate -> candidate.version().stream())
        .anyMatch(Version::usesThreads);
  }

  List<FileChange> changes(Program program) {
    return program.sources().stream()
        .filter(source -> plain.texts().containsKey(source.path()))
        .map(source ->
            new FileChange(
                source.path(),
                source.file().stored(),
                requireNonNull(plain.texts().get(source.path()))))
        .toList();
  }
}
