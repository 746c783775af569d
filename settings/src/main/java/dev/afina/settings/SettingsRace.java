package dev.afina.settings;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;

/** Which combinations have been built or have failed, which leads, and which are worth a try. */
final class SettingsRace {
  /** A try must promise so much of the run's time. */
  private static final double WORTH_A_RUN = 0.001;

  private static final double WORTH_A_BUILD = 0.004;

  /**
   * A new build differs from the leader's on so many axes, unless it is believed to be the best.
   */
  private static final int REACH = 2;

  /** With time for fewer than so many of a build, cheaper ones could leave it no room. */
  private static final double LAST_CHANCE = 2.5;

  /** Settings stay only if their gain is so many standard deviations, or a clear one. */
  private static final double CERTAINTY = 2;

  private static final double CLEAR_GAIN = 0.05;

  /** Without any run, only a setting that is believed to gain so much is taken. */
  private static final double WORTH_A_GUESS = 0.03;

  /** The leader runs so often without each of its settings, unless that one is beyond doubt. */
  private static final int ABLATIONS = 2;

  private static final double BEYOND_DOUBT = 5;

  private final Beliefs beliefs;
  private final List<Combination> builds;
  private final List<Combination> launches;
  private final Set<Combination> built = new LinkedHashSet<>(Set.of(Combination.USERS));
  private final Set<Combination> failed = new HashSet<>();

  /** Those that have been part of a run with the right results. */
  private final Set<Setting> proven = new HashSet<>();

  /** Those that were part of a failure together. Each is tried alone until it is proven. */
  private final Set<Setting> suspects = new HashSet<>();

  private final Set<Setting> banned = new HashSet<>();
  private final Map<Combination, Integer> runs = new HashMap<>();
  private final Random random = new Random(1);
  private Combination last = Combination.USERS;

  SettingsRace(List<Setting> settings, Predicate<Combination> allowed, Beliefs beliefs) {
    this.beliefs = beliefs;
    builds =
        Combination.allOf(settings.stream().filter(each -> each.axis().needsBuild()).toList())
            .stream()
            .filter(allowed)
            .toList();
    launches =
        Combination.allOf(settings.stream().filter(each -> !each.axis().needsBuild()).toList());
  }

  void ran(Combination combination, double seconds, double moment) {
    built.add(combination.only(Axis::needsBuild));
    proven.addAll(combination.settings());
    beliefs.record(combination, seconds, moment);
    runs.merge(combination, 1, Integer::sum);
    last = combination;
  }

  /** Returns the setting that is to blame, if that is known. */
  Optional<Setting> fail(Combination combination) {
    List<Setting> unproven = unproven(combination);
    if (unproven.size() == 1) {
      banned.addAll(unproven);
      return Optional.of(unproven.getFirst());
    }
    suspects.addAll(unproven);
    failed.add(combination);
    return Optional.empty();
  }

  /** The leader has failed its check, though each of its settings has passed in the search. */
  void reject(Combination leader) {
    // The first is the boldest, since the compiler comes first and the variables last.
    banned.add(leader.settings().getFirst());
  }

  private List<Setting> unproven(Combination combination) {
    return combination.settings().stream().filter(setting -> !proven.contains(setting)).toList();
  }

  private boolean isOpen(Combination combination) {
    List<Setting> unproven = unproven(combination);
    boolean needsCare =
        unproven.stream().anyMatch(suspects::contains)
            || unproven.stream().anyMatch(setting -> setting.axis().isCompiler());
    return Collections.disjoint(combination.settings(), banned)
        && !(needsCare && unproven.size() > 1)
        && failed.stream().noneMatch(bad -> combination.settings().containsAll(bad.settings()));
  }

  private Stream<Combination> runnable() {
    return built.stream().flatMap(build -> launches.stream().map(build::plus)).filter(this::isOpen);
  }

  private boolean isBuilt(Combination combination) {
    return built.contains(combination.only(Axis::needsBuild));
  }

  /** The best that has been tried, without each setting whose gain is within its doubt. */
  Combination leader() {
    Combination leader = best(runnable().filter(each -> unproven(each).isEmpty()), beliefs::worth);
    while (true) {
      Combination current = leader;
      Optional<Combination> simpler =
          Combination.allOf(current.settings()).stream()
              .filter(each -> !each.equals(current) && isBuilt(each))
              .filter(each ->
                  beliefs.gain(current) - beliefs.gain(each)
                      < Math.min(CLEAR_GAIN, CERTAINTY * beliefs.doubt(current, each)))
              .max(Comparator.comparingDouble(beliefs::gain));
      if (simpler.isEmpty()) {
        return leader;
      }
      leader = simpler.get();
    }
  }

  /** The likeliest winner that needs no training, for a budget that has room for no trial. */
  Combination guess() {
    return best(
        builds.stream()
            .flatMap(build -> launches.stream().map(build::plus))
            .filter(each -> isOpen(each) && !each.has(Axis.PGO))
            .filter(each ->
                each.settings().stream().allMatch(setting -> setting.gain() >= WORTH_A_GUESS)),
        beliefs::worth);
  }

  private static Combination best(Stream<Combination> some, ToDoubleFunction<Combination> score) {
    return some.map(each -> Map.entry(each, score.applyAsDouble(each)))
        .max(Map.Entry.comparingByValue())
        .map(Map.Entry::getKey)
        .orElse(Combination.USERS);
  }

  /** What to run next of all that has been built. Empty once no rival promises enough. */
  Optional<Combination> nextRun() {
    Combination favourite = best(runnable(), beliefs::worth);
    if (!unproven(favourite).isEmpty()) {
      return Optional.of(favourite);
    }
    Combination rival =
        best(
            runnable().filter(each -> !each.equals(favourite)),
            each -> beliefs.expectedImprovement(each, favourite));
    if (beliefs.expectedImprovement(rival, favourite) < WORTH_A_RUN) {
      return Optional.empty();
    }
    // Only a change between two runs tells a gain from the machine's drift.
    Combination drawn = best(runnable(), beliefs.draw(random));
    return Stream.of(drawn, rival, favourite).filter(each -> !each.equals(last)).findFirst();
  }

  /**
   * What to run next to see whether each setting of the leader pays. Thompson sampling seldom
   * leaves out one that it believes in.
   */
  Optional<Combination> nextAblation(Predicate<Combination> affordable) {
    Combination leader = leader();
    return leader.settings().stream()
        .map(leader::without)
        .filter(simpler -> builds.contains(simpler.only(Axis::needsBuild)) && isOpen(simpler))
        .filter(simpler -> runs.getOrDefault(simpler, 0) < ABLATIONS)
        .filter(simpler ->
            beliefs.gain(leader) - beliefs.gain(simpler)
                < BEYOND_DOUBT * beliefs.doubt(leader, simpler))
        .filter(simpler -> isBuilt(simpler) || affordable.test(simpler))
        .findFirst()
        .map(simpler -> last.equals(leader) ? simpler : leader);
  }

  /**
   * The new builds that promise enough and fit in the time {@code left}, by their promise for each
   * of their {@code seconds}. One that promises most of all goes first if it could not wait.
   */
  List<Combination> nextBuilds(ToDoubleFunction<Combination> seconds, double left) {
    Combination leader = best(runnable().filter(each -> unproven(each).isEmpty()), beliefs::worth);
    Combination launch = leader.only(axis -> !axis.needsBuild());
    List<Combination> open =
        builds.stream()
            .filter(each -> !built.contains(each))
            .map(launch::plus)
            .filter(this::isOpen)
            .toList();
    Combination favourite = best(open.stream(), beliefs::worth);
    List<Combination> promising =
        new ArrayList<>(
            open.stream()
                .filter(each -> each.distanceTo(leader) <= REACH || each.equals(favourite))
                .filter(each -> beliefs.expectedImprovement(each, leader) >= WORTH_A_BUILD)
                .filter(each -> seconds.applyAsDouble(each) < left)
                .toList());
    promising.sort(
        Comparator.comparingDouble(
            each -> -beliefs.expectedImprovement(each, leader) / seconds.applyAsDouble(each)));
    Combination boldest =
        best(promising.stream(), each -> beliefs.expectedImprovement(each, leader));
    if (LAST_CHANCE * seconds.applyAsDouble(boldest) > left && promising.remove(boldest)) {
      promising.addFirst(boldest);
    }
    return promising;
  }

  boolean hasTried(Setting setting) {
    return proven.contains(setting) && !banned.contains(setting);
  }
}
