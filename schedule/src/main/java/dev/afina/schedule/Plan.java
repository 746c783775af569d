package dev.afina.schedule;

import dev.afina.schedule.arrange.Strategy;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** One point of the search: the choices from which a version of a nest follows. */
public record Plan(Strategy strategy) {
  private static final String SIZE = "([0-9]{1,6})";
  private static final String FACTOR = "([1-9][0-9]?)";
  private static final Pattern ENCODED =
      Pattern.compile(
          "basis=(SOURCE|SPLIT|DEEP|FUSED) fission=(NONE|BY_SHAPE|FULL) tiles=%1$s,%1$s,%1$s inner=([0-9]) jam=%2$s,%2$s threads=(true|false)"
              .formatted(SIZE, FACTOR));

  /** A short text that {@link #parse} reads back, for the history. */
  public String encode() {
    return "basis=%s fission=%s tiles=%s,%s,%s inner=%s jam=%s,%s threads=%s"
        .formatted(
            strategy.basis(),
            strategy.fission(),
            strategy.tiles().outer(),
            strategy.tiles().middle(),
            strategy.tiles().inner(),
            strategy.innerChoice(),
            strategy.jam().outer(),
            strategy.jam().middle(),
            strategy.threads());
  }

  /** Empty if {@code text} is not a plan. */
  public static Optional<Plan> parse(String text) {
    Matcher fields = ENCODED.matcher(text);
    if (!fields.matches()) {
      return Optional.empty();
    }
    Function<Integer, Integer> number = group -> Integer.parseInt(fields.group(group));
    return Optional.of(
        new Plan(
            new Strategy(
                Strategy.Basis.valueOf(fields.group(1)),
                Strategy.Fission.valueOf(fields.group(2)),
                new Strategy.Tiles(number.apply(3), number.apply(4), number.apply(5), false),
                number.apply(6),
                new Strategy.Jam(number.apply(7), number.apply(8)),
                Boolean.parseBoolean(fields.group(9)),
                true)));
  }

  /** The same plan on one thread. */
  public Plan serial() {
    return new Plan(strategy.withThreads(false));
  }
}
