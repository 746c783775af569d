package dev.afina.agent.speculate;

import static java.util.Objects.requireNonNull;

import dev.afina.agent.chunk.Miss;
import dev.afina.agent.chunk.Version;
import dev.afina.agent.race.Candidate;
import dev.afina.agent.site.LoopDispatcher;
import dev.afina.agent.site.Site;
import dev.afina.agent.site.Verifier;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A snapshot for the report, of each loop that the program entered or that got no probe. */
record SpeculationSummary(SiteRegistry registry, Map<Integer, LoopSession> sessions, long start) {
  private static final double NANOS_PER_SECOND = 1e9;

  /**
   * A loop.
   *
   * @param seconds its sampled time, in any version
   * @param leftAlone why no version ran; empty if one did
   * @param versions the original first
   */
  record Nest(
      String method,
      int line,
      double seconds,
      boolean remembered,
      String leftAlone,
      List<Row> versions) {}

  private static final class LongestFirst implements Comparator<Nest> {
    @Override
    public int compare(Nest one, Nest other) {
      return Double.compare(other.seconds(), one.seconds());
    }
  }

  /**
   * A candidate. Its {@code cost}, in nanoseconds, is infinite if it was never timed.
   *
   * @param dropped why; empty if it was not
   */
  record Row(
      String changes,
      boolean leads,
      double arrival,
      double cost,
      long chunks,
      int checks,
      String dropped,
      double seconds,
      long copiedBytes,
      Map<Miss, Long> misses) {}

  List<Nest> nests() {
    List<Nest> raced = new ArrayList<>();
    List<Nest> others = new ArrayList<>();
    for (Site site : registry.sites()) {
      LoopSession session = sessions.get(site.id());
      List<Row> rows = rows(site.dispatcher());
      if (session != null && (site.isHot() || !site.isNested() || !rows.isEmpty())) {
        String reason =
            Objects.requireNonNullElse(
                site.leftAlone(),
                site.isHot() ? "it ended before a version arrived" : "it never got hot");
        reason =
            rows.size() == 1 && session.isRemembered() && site.leftAlone() == null
                ? LoopSession.NO_GAIN
                : reason;
        Nest nest =
            new Nest(
                site.location().title(),
                site.location().lines().first(),
                registry.sampler().seconds(site.location().title(), site.location().lines()),
                session.isRemembered(),
                rows.size() > 1 ? "" : reason,
                rows.size() > 1 ? rows : List.of());
        (rows.size() > 1 ? raced : others).add(nest);
      }
    }
    raced.addAll(others);
    for (SiteRegistry.Unprobed loop : registry.unprobed()) {
      raced.add(
          new Nest(
              loop.title(),
              loop.lines().first(),
              registry.sampler().seconds(loop.title(), loop.lines()),
              false,
              loop.reason(),
              List.of()));
    }
    raced.sort(new LongestFirst());
    return raced;
  }

  private List<Row> rows(@Nullable LoopDispatcher dispatcher) {
    List<Row> rows = new ArrayList<>();
    for (Candidate candidate :
        dispatcher == null ? List.<Candidate>of() : dispatcher.candidates()) {

      Version version = candidate.version();
      rows.add(
          new Row(
              version == null ? "original" : version.offer().changes(),
              candidate.equals(requireNonNull(dispatcher).leader()),
              version == null ? 0 : (candidate.arrival() - start) / NANOS_PER_SECOND,
              candidate.cost(),
              candidate.chunks(),
              candidate.verification().checks(),
              whyDropped(candidate, dispatcher.failure()),
              candidate.nanos() / NANOS_PER_SECOND,
              version == null ? 0 : version.largestCopy(),
              candidate.misses()));
    }
    return rows;
  }

  private static String whyDropped(Candidate candidate, Verifier.@Nullable Failure failure) {
    if (failure == null || candidate.version() == null) {
      return "";
    }
    return candidate.equals(failure.candidate())
        ? failure.mismatch().description()
        : "another version of this nest differed from the original";
  }
}
