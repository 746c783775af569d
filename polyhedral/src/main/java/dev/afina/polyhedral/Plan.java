package dev.afina.polyhedral;

import dev.afina.polyhedral.codegen.Floor;
import dev.afina.polyhedral.schedule.Strategy;
import dev.afina.polyhedral.schedule.Strategy.Feature;
import java.util.EnumSet;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * One point of the search: the choices from which a version of a nest follows.
 *
 * @param floor the sizes that are left to the original
 */
public record Plan(Strategy strategy, Floor floor) {
  private static final String SIZE = "([0-9]{1,6})";
  private static final String FACTOR = "([1-9][0-9]?)";
  private static final Pattern ENCODED =
      Pattern.compile(
          ("basis=(\\w+) fission=(\\w+) tiles=%1$s,%1$s,%1$s inner=([0-9]) jam=%2$s,%2$s"
                  + " threads=(true|false)(?: lanes=([0-9]{1,3}) with=([\\w,]*))?")
              .formatted(SIZE, FACTOR));

  public Plan(Strategy strategy) {
    this(strategy, Floor.BREAK_EVEN);
  }

  /** A short text that {@link #parse} reads back, for the history. The floor is not part of it. */
  public String encode() {
    String text =
        "basis=%s fission=%s tiles=%s,%s,%s inner=%s jam=%s,%s threads=%s"
            .formatted(
                strategy.basis(),
                strategy.fission(),
                strategy.tiles().outer(),
                strategy.tiles().middle(),
                strategy.tiles().inner(),
                strategy.innerChoice(),
                strategy.jam().outer(),
                strategy.jam().second(),
                strategy.has(Feature.THREADS));
    String others =
        strategy.without(Feature.THREADS).without(Feature.VECTORS).features().stream()
            .map(Feature::name)
            .sorted()
            .collect(Collectors.joining(","));
    return others.isEmpty() && !strategy.jam().hasLanes()
        ? text
        : text + " lanes=" + strategy.jam().laneBytes() + " with=" + others;
  }

  /** Empty if {@code text} is not a plan. */
  public static Optional<Plan> parse(String text) {
    Matcher fields = ENCODED.matcher(text);
    try {
      return fields.matches() ? Optional.of(new Plan(strategy(fields))) : Optional.empty();
    } catch (IllegalArgumentException unknownName) {
      return Optional.empty();
    }
  }

  private static Strategy strategy(Matcher fields) {
    Function<Integer, Integer> number =
        group -> Integer.parseInt(Objects.requireNonNullElse(fields.group(group), "0"));
    Set<Feature> features = EnumSet.of(Feature.VECTORS);
    if (Boolean.parseBoolean(fields.group(9))) {
      features.add(Feature.THREADS);
    }
    Stream.ofNullable(fields.group(11))
        .flatMap(Pattern.compile(",")::splitAsStream)
        .filter(name -> !name.isEmpty())
        .forEach(name -> features.add(Feature.valueOf(name)));
    return new Strategy(
        Strategy.Basis.valueOf(fields.group(1)),
        Strategy.Fission.valueOf(fields.group(2)),
        new Strategy.Tiles(number.apply(3), number.apply(4), number.apply(5), false),
        number.apply(6),
        new Strategy.Jam(number.apply(7), number.apply(8), number.apply(10)),
        features);
  }

  /** The same plan on one thread. */
  public Plan serial() {
    return new Plan(strategy.without(Feature.THREADS), floor);
  }

  /** Whether its version is right only in the whole program as it is built now. */
  public boolean needsWholeProgram() {
    return strategy.has(Feature.DEAD_STORES);
  }

  /** The nearest plan whose version is right in any program. */
  public Plan forAnyProgram() {
    return new Plan(strategy.without(Feature.DEAD_STORES), floor);
  }

  public Plan with(Floor newFloor) {
    return new Plan(strategy, newFloor);
  }
}
