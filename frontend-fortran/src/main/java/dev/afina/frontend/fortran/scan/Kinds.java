package dev.afina.frontend.fortran.scan;

import java.util.List;
import java.util.stream.Stream;

/**
 * The kind numbers that a build gives to types declared without one.
 *
 * @param promotions options such as {@code -freal-4-real-8}, which widen a kind wherever it occurs
 */
public record Kinds(int integer, int real, int doublePrecision, List<String> promotions) {
  static Kinds of(List<String> flags) {
    int real =
        Stream.of(16, 10, 8)
            .filter(kind -> flags.contains("-fdefault-real-" + kind))
            .findFirst()
            .orElse(4);
    return new Kinds(
        flags.contains("-fdefault-integer-8") ? 8 : 4,
        real,
        real == 4 || flags.contains("-fdefault-double-8") ? 8 : 16,
        flags.stream().filter(flag -> flag.matches("-f(real|integer)-\\d+-\\1-\\d\\d?")).toList());
  }

  /** The kind that {@code kind} of the type {@code family} has after the promotions. */
  public int promoted(String family, int kind) {
    String prefix = "-f" + family + "-" + kind + "-" + family + "-";
    return promotions.stream()
        .filter(flag -> flag.startsWith(prefix))
        .map(flag -> Integer.valueOf(flag.substring(prefix.length())))
        .findFirst()
        .orElse(kind);
  }
}
