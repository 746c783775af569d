package dev.afina.bytecode;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** A method as a vector: 24 features, 19 nano-patterns and 5 composite patterns. */
public record Features(List<Double> values) {
  public static final List<String> NAMES =
      Stream.of(
              Stream.of(
                  "bytecodes",
                  "locals",
                  "synch",
                  "exceptions",
                  "leaf",
                  "final",
                  "private",
                  "static"),
              Stream.of(OpcodeCategory.values())
                  .map(category -> category.name().toLowerCase(Locale.ROOT)),
              Stream.of(NanoPattern.values()).map(NanoPattern::column),
              Stream.of(CompositePattern.values()).map(CompositePattern::column))
          .flatMap(names -> names)
          .toList();

  private static final int DECIMALS = 6;

  public Features {
    values = List.copyOf(values);
    if (values.size() != NAMES.size()) {
      throw new IllegalArgumentException(values.size() + " features in place of " + NAMES.size());
    }
  }

  /** Reads what {@link #toString} wrote. */
  public static Features parse(String text) {
    return new Features(Stream.of(text.split(",", -1)).map(Double::valueOf).toList());
  }

  public double get(String name) {
    return values.get(NAMES.indexOf(name));
  }

  /** Each value in plain digits. */
  public List<String> cells() {
    return values.stream()
        .map(value ->
            BigDecimal.valueOf(value)
                .setScale(DECIMALS, RoundingMode.HALF_EVEN)
                .stripTrailingZeros()
                .toPlainString())
        .toList();
  }

  @Override
  public String toString() {
    return String.join(",", cells());
  }
}
