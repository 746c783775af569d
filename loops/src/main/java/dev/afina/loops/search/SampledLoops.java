package dev.afina.loops.search;

import dev.afina.build.Source;
import dev.afina.exec.profile.Category;
import dev.afina.exec.profile.Frame;
import dev.afina.exec.profile.Profile;
import dev.afina.exec.profile.Sample;
import dev.afina.frontend.Site;
import dev.afina.frontend.StatementRun;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;

/** What the samples of the original say of its loops. */
record SampledLoops(Profile profile) {
  /** With more of the run than this in the program's own code but in no line, lines are missing. */
  private static final double MOST_UNPLACED = 0.1;

  private static final double NEARLY_ALL = 0.95;

  /** Whether the samples can tell which loops of {@code source} are hot. */
  Predicate<Source> ranks() {
    double unplaced =
        profile.samples().stream()
            .filter(sample -> sample.category() == Category.PROGRAM)
            .filter(sample -> sample.stack().stream().allMatch(frame -> frame.file().isEmpty()))
            .mapToDouble(Sample::share)
            .sum();
    boolean hasLines =
        unplaced <= MOST_UNPLACED
            && profile.samples().stream()
                .flatMap(sample -> sample.stack().stream())
                .anyMatch(frame -> !frame.file().isEmpty());
    // In a file that was tuned before, the samples lie in code that the front ends leave out.
    return source ->
        profile.covers(source.path())
            ? source.file().text().equals(source.file().stored())
            : hasLines;
  }

  double shareOf(Source source) {
    return profile.shareOf(source.path(), 1, Integer.MAX_VALUE);
  }

  List<HotLoop> of(Source source, List<Site> sites) {
    return sites.stream()
        .map(site ->
            new HotLoop(
                source,
                site,
                profile.shareOf(source.path(), site.origin().line(), site.lastLine())))
        .toList();
  }

  /**
   * Gives each sample to one loop: to the outermost of the {@code open} ones that it lies in, whose
   * versions take in all that it calls, or else to the innermost {@code blocked} one.
   */
  ToDoubleFunction<HotLoop> ownShares(List<HotLoop> open, List<HotLoop> blocked) {
    List<HotLoop> innermostFirst =
        blocked.stream().sorted(Comparator.comparingInt(loop -> loop.site().depth())).toList();
    IdentityHashMap<HotLoop, Double> shares = new IdentityHashMap<>();
    for (Sample sample : profile.samples()) {
      first(sample.stack().reversed(), open)
          .or(() -> first(sample.stack(), innermostFirst))
          .ifPresent(loop -> shares.merge(loop, sample.share(), Double::sum));
    }
    return loop -> shares.getOrDefault(loop, 0.0);
  }

  /**
   * Whether {@code nest} shares a line with {@code region}; or runs when that calls it, and mostly
   * when one of {@code all} regions does.
   */
  boolean liesIn(HotLoop nest, HotLoop region, List<HotLoop> all) {
    return nest.meets(region)
        || (shareOfBoth(nest, List.of(region)) > 0 && 2 * shareOfBoth(nest, all) > nest.share());
  }

  /** Whether {@code region} takes all that matters of the time of {@code loop}. */
  boolean covers(HotLoop region, HotLoop loop) {
    return shareOfBoth(loop, List.of(region)) >= NEARLY_ALL * loop.share();
  }

  /**
   * What {@code statement} takes of the run while it is in, or calls, one of the {@code regions}.
   */
  double shareInside(Source source, StatementRun.Member statement, List<HotLoop> regions) {
    return shareOfBoth(
        frame ->
            frame.line() >= statement.origin().line()
                && frame.line() <= statement.lastLine()
                && frame.file().equals(source.path().toString()),
        regions);
  }

  private double shareOfBoth(HotLoop nest, List<HotLoop> regions) {
    return shareOfBoth(nest::contains, regions);
  }

  private double shareOfBoth(Predicate<Frame> isInPlace, List<HotLoop> regions) {
    return profile.samples().stream()
        .filter(sample ->
            sample.stack().stream().anyMatch(isInPlace)
                && first(sample.stack(), regions).isPresent())
        .mapToDouble(Sample::share)
        .sum();
  }

  private static Optional<HotLoop> first(List<Frame> frames, List<HotLoop> loops) {
    return frames.stream()
        .flatMap(frame -> loops.stream().filter(loop -> loop.contains(frame)))
        .findFirst();
  }
}
