package dev.afina.loops.search;

import dev.afina.build.Source;
import dev.afina.frontend.Site;
import dev.afina.frontend.SourceUnit;
import dev.afina.ir.MissedReason;
import dev.afina.ir.Reason;
import dev.afina.ir.Refusal;
import dev.afina.loops.CallBlockers;
import dev.afina.loops.FrontEnds;
import dev.afina.loops.Workers;
import dev.afina.loops.recipe.AddressBook;
import dev.afina.tuner.BudgetPlanner;
import dev.afina.tuner.NoWinner;
import dev.afina.tuner.history.Timing;
import dev.afina.tuner.result.Verdict;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Finds the nests that are both hot and open to change, and says what blocks the other hot ones.
 */
final class HotLoopFinder {
  /** The coldest loops are left out for as long as they take no more than this together. */
  private static final double LEFT_OUT = 0.05;

  /** A loop that takes this much is hot in any case, since it counts once the others are fast. */
  private static final double HOT_SHARE = 0.01;

  private static final double LEAST_SHARE = 0.002;
  private static final double LEAST_SECONDS = 0.002;
  private static final int MOST_REASONS = 30;

  /** When the hot nests take less of the run than this, the user is told what was out of reach. */
  private static final double MOST_OF_THE_RUN = 0.5;

  /** Of the time that is left, the most for modelling nests that are not among the hottest. */
  private static final double MODELLING_SHARE = 0.25;

  /** Without samples, the nests inside a blocked one need another run. */
  private static final int RUNS_TO_DESCEND = 5;

  private static final double SHARE_TO_DESCEND = 0.1;

  /** What may be a directive, in either language. */
  private static final Pattern OPEN_MP = Pattern.compile("(?i)\\bomp\\b|\\$omp");

  /** What came of modelling a loop. */
  private sealed interface Attempt {}

  private record Open(HotLoop loop, HotNest nest) implements Attempt {}

  private record Blocked(HotLoop loop, Reason reason) implements Attempt {}

  private final LoopContext loops;
  private final BudgetPlanner planner;
  private final HotNests nests;
  private final SampledLoops samples;
  private final double deadline;
  private final List<Open> open = new ArrayList<>();
  private final List<Blocked> blocked = new ArrayList<>();
  private final List<Reason> cold = new ArrayList<>();
  private final NestAddresses files;

  HotLoopFinder(LoopContext loops, HotNests nests) {
    this.loops = loops;
    this.nests = nests;
    planner = loops.planner();
    files = nests.addresses();
    samples = new SampledLoops(loops.search().profile());
    deadline = planner.now() + MODELLING_SHARE * planner.remaining();
  }

  /** Fills the nests, or throws {@link NoWinner} if there are none. */
  void find() throws IOException {
    loops.progress().step("reading the sources");
    Map<Boolean, List<Source>> ranked =
        loops.program().sources().stream().collect(Collectors.partitioningBy(samples.ranks()));
    findBySamples(ranked.getOrDefault(true, List.of()));
    List<Reason> unranked = findByProbes(ranked.getOrDefault(false, List.of()));
    noteOpenMp();
    explain(unranked, ranked.getOrDefault(false, List.of()).isEmpty());
  }

  private void findBySamples(List<Source> sources) throws IOException {
    List<Source> warm = sources.stream().filter(each -> isWarm(samples.shareOf(each))).toList();
    read(warm);
    List<HotLoop> waiting = new ArrayList<>();
    warm.forEach(source -> waiting.addAll(samples.of(source, sitesOf(source))));
    for (List<HotLoop> hot = takeHot(waiting); !hot.isEmpty(); hot = takeHot(waiting)) {
      for (Blocked failed : model(hot)) {
        waiting.addAll(samples.of(failed.loop().source(), failed.loop().site().inner()));
      }
    }
    ToDoubleFunction<HotLoop> own = ownShares();
    for (Open found : open) {
      // A probe inside a procedure that a hotter nest calls would slow that nest's original.
      if (2 * own.applyAsDouble(found.loop()) >= found.loop().share()) {
        nests.add(found.nest());
      }
    }
    List<HotLoop> regions =
        new RegionDiscovery(loops, nests, samples, this::bookOf).find(warm, openLoops());
    blocked.removeIf(
        failed -> regions.stream().anyMatch(region -> samples.covers(region, failed.loop())));
    for (HotLoop loop : Stream.concat(openLoops().stream(), blockedLoops().stream()).toList()) {
      loop.recordIn(loops.search().history(), loops.originalSeconds(), Timing.UNCOUNTED);
    }
    waiting.stream()
        .filter(loop -> loop.share() > 0 && loop.site() instanceof Site.Read)
        .forEach(loop ->
            cold.add(MissedReason.COLD.at(loop.site().origin(), 100 * loop.share()).reason()));
  }

  /** Returns why the loops that got no probe are out of reach. */
  private List<Reason> findByProbes(List<Source> sources) throws IOException {
    read(sources);
    ProbeSites sites = new ProbeSites(planner, nests::newId);
    sources.forEach(source -> sitesOf(source).forEach(site -> sites.add(source, site)));
    for (List<ProbedNest> probed = sites.take(); !probed.isEmpty(); probed = sites.take()) {
      ProbeProfile profile = ProbeProfile.take(loops, probed);
      List<HotLoop> hot =
          takeHot(new ArrayList<>(profile.nests().stream().map(profile::loopOf).toList()));
      profile.nests().stream()
          .filter(nest -> hot.stream().noneMatch(loop -> loop.site().equals(nest.site())))
          .forEach(nest -> cold.add(profile.whyCold(nest)));
      int known = open.size();
      for (Blocked failed : model(hot)) {
        HotLoop loop = failed.loop();
        if (loop.share() >= SHARE_TO_DESCEND
            && planner.remaining() > RUNS_TO_DESCEND * loops.originalSeconds()) {
          loop.site().inner().forEach(inner -> sites.add(loop.source(), inner));
        }
      }
      open.subList(known, open.size()).forEach(found -> nests.add(found.nest()));
    }
    return sites.refusals();
  }

  private boolean isWarm(double share) {
    return share >= LEAST_SHARE && share * loops.originalSeconds() >= LEAST_SECONDS;
  }

  /** Takes the hot loops out of {@code waiting}, hottest first. */
  private List<HotLoop> takeHot(List<HotLoop> waiting) {
    waiting.sort(Comparator.comparingDouble(HotLoop::share).reversed());
    double rest = waiting.stream().mapToDouble(HotLoop::share).sum();
    List<HotLoop> hot = new ArrayList<>();
    while (!waiting.isEmpty()
        && isWarm(waiting.getFirst().share())
        && (rest > LEFT_OUT || waiting.getFirst().share() >= HOT_SHARE)) {
      rest -= waiting.getFirst().share();
      hot.add(waiting.removeFirst());
    }
    return hot;
  }

  private void read(List<Source> sources) throws IOException {
    List<SourceUnit> read =
        Workers.map(
            sources,
            source -> {
              planner.requireTimeFor("reading the sources");
              return FrontEnds.of(source.language()).read(source.file(), source.compilation());
            });
    for (int index = 0; index < sources.size(); index++) {
      files.add(sources.get(index), read.get(index));
    }
  }

  private AddressBook bookOf(Source source) throws IOException {
    if (files.bookOf(source.path()).isEmpty()) {
      read(List.of(source));
    }
    return files.bookOf(source.path()).orElseThrow();
  }

  private List<Site> sitesOf(Source source) {
    return files.bookOf(source.path()).orElseThrow().unit().sites();
  }

  /** Returns those that are blocked. */
  private List<Blocked> model(List<HotLoop> hot) throws IOException {
    int known = blocked.size();
    for (Attempt attempt : Workers.map(hot, this::model)) {
      switch (attempt) {
        case Open found -> open.add(found);
        case Blocked failed -> blocked.add(failed);
      }
    }
    if (open.isEmpty() && planner.remaining() <= 0) {
      throw NoWinner.outOfTime("try a candidate");
    }
    return List.copyOf(blocked.subList(known, blocked.size()));
  }

  private Attempt model(HotLoop loop) {
    if (loop.site() instanceof Site.Unread unread) {
      return new Blocked(loop, unread.reason());
    }
    try {
      if (planner.now() > deadline && loop.share() < SHARE_TO_DESCEND) {
        throw MissedReason.NO_TIME_TO_MODEL.at(loop.site().origin());
      }
      return new Open(loop, nests.open(loop, planner.remaining(), optimizer -> optimizer));
    } catch (Refusal refusal) {
      return new Blocked(loop, refusal.reason());
    }
  }

  /** A cold file is read only if its text may hold a directive. */
  private void noteOpenMp() throws IOException {
    Iterator<Source> unread =
        loops.program().sources().stream()
            .filter(
                source -> files.bookOf(source.path()).isEmpty() && source.compilation().hasOpenMp())
            .filter(source -> OPEN_MP.matcher(source.file().text()).find())
            .iterator();
    while (!authorUsesOpenMp() && unread.hasNext()) {
      read(List.of(unread.next()));
    }
    if (authorUsesOpenMp()) {
      loops.search().evaluator().noteOriginalOpenMp();
    }
  }

  private boolean authorUsesOpenMp() {
    return files.units().stream().anyMatch(SourceUnit::usesOpenMp);
  }

  private List<HotLoop> openLoops() {
    return open.stream().map(Open::loop).toList();
  }

  private List<HotLoop> blockedLoops() {
    return blocked.stream().map(Blocked::loop).toList();
  }

  private ToDoubleFunction<HotLoop> ownShares() {
    return samples.ownShares(openLoops(), blockedLoops());
  }

  private void explain(List<Reason> unranked, boolean hasSamples) {
    ToDoubleFunction<HotLoop> own = ownShares();
    Map<Reason, Double> costs = new LinkedHashMap<>();
    Map<Path, CallBlockers> calls = new HashMap<>();
    for (Blocked failed : blocked) {
      Reason reason =
          calls
              .computeIfAbsent(
                  failed.loop().source().path(),
                  path -> new CallBlockers(files.bookOf(path).orElseThrow().unit()))
              .explained(failed.loop().site(), failed.reason());
      loops.search().remarks().accept(loops.blocked(failed.loop(), reason));
      costs.merge(reason, own.applyAsDouble(failed.loop()), Double::sum);
    }
    Set<Reason> reasons = new LinkedHashSet<>();
    // A loop that only calls the hot nests blocks nothing.
    costs.entrySet().stream()
        .filter(cost -> nests.all().isEmpty() || !hasSamples || cost.getValue() >= LEAST_SHARE)
        .sorted(Map.Entry.<Reason, Double>comparingByValue().reversed())
        .forEach(cost -> reasons.add(cost.getKey()));
    if (nests.all().stream().mapToDouble(HotNest::share).sum() < MOST_OF_THE_RUN) {
      reasons.addAll(unranked);
    }
    if (nests.all().isEmpty() && blocked.isEmpty()) {
      reasons.addAll(cold);
    }
    reasons.stream().limit(MOST_REASONS).forEach(loops::report);
    if (reasons.size() > MOST_REASONS) {
      loops
          .progress()
          .note("and " + (reasons.size() - MOST_REASONS) + " more; `afina loops` lists every nest");
    }
    if (nests.all().isEmpty()) {
      throw new NoWinner(Verdict.NOTHING_TO_TRY, whyNothing(!unranked.isEmpty()));
    }
  }

  private String whyNothing(boolean hasUnrankedLoops) {
    if (blocked.stream().anyMatch(failed -> failed.reason().id().equals("no-candidate"))) {
      return "no hot nest has another legal version";
    }
    if (!blocked.isEmpty()) {
      return "no hot loop nest is within reach";
    }
    if (hasUnrankedLoops && cold.isEmpty()) {
      return "no loop nest is within reach";
    }
    return cold.isEmpty()
            && files.units().size() == loops.program().sources().size()
            && files.units().stream().allMatch(unit -> unit.sites().isEmpty())
        ? "the program has no loop to work on"
        : "no nest within reach takes enough of the run time";
  }
}
