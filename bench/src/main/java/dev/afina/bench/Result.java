package dev.afina.bench;

import dev.afina.bench.Arguments.Size;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;

/**
 * What was measured for one program. A part that was not asked for is empty.
 *
 * @param tuned whether Afina ended with a verdict, and its copy could be built
 * @param tuning present if Afina left a faster copy
 */
record Result(
    String program,
    boolean tuned,
    Map<Variant, Outcome> outcomes,
    List<Product> products,
    Map<Size, Ratio> sizes,
    Optional<Tuning> tuning) {
  Result {
    outcomes = Map.copyOf(outcomes);
    products = List.copyOf(products);
    sizes = Map.copyOf(sizes);
  }

  /** How one variant did. */
  sealed interface Outcome {
    /** It is 1 for a dropped variant, whose user would go back to the original. */
    default double speedUpOver(Outcome original) {
      return original instanceof Timed(double theirs) && this instanceof Timed(double own)
          ? theirs / own
          : 1;
    }

    /** The time and the speed-up, or why there is none. */
    default String cellBeside(Outcome original) {
      return switch (this) {
        case Timed(double seconds) ->
            Table.figure(seconds, 2, " s, ") + Table.figure(speedUpOver(original), 2, "×");
        case Dropped why -> why.text();
      };
    }
  }

  /** The median time of the whole process. */
  record Timed(double seconds) implements Outcome {}

  /** The tuned build's time over gcc's. */
  sealed interface Ratio {}

  /** Both builds ran to their end, and agreed. */
  record Exactly(double ratio) implements Ratio {}

  /** The tuned build ended, and gcc's was stopped. */
  record Below(double ratio) implements Ratio {}

  /** Why a variant has no time. */
  enum Dropped implements Outcome, Ratio {
    FAILED,
    WRONG;

    String text() {
      return this == FAILED ? "failed" : "wrong result";
    }
  }

  /** The median times of one call, and the name of the kernel that OpenBLAS chose. */
  record Product(
      String routine,
      List<String> orders,
      double afinaSeconds,
      double openBlasSeconds,
      String kernel) {}

  /** How soon the tuned copy was found, and how it compiles. Only C goes through clang. */
  record Tuning(OptionalDouble halfGainSeconds, Compiled gnu, Optional<Compiled> clang) {}

  /** One run of a compiler with its warnings on. */
  record Compiled(boolean succeeded, double seconds, long warnings) {}

  Outcome of(Variant variant) {
    return Objects.requireNonNull(outcomes.get(variant));
  }

  boolean afinaSucceeded() {
    return tuned
        && !(outcomes.get(Variant.AFINA_ON_ONE) instanceof Dropped)
        && !(outcomes.get(Variant.AFINA) instanceof Dropped)
        && sizes.values().stream().noneMatch(Dropped.class::isInstance);
  }

  double speedUp(Variant variant) {
    return of(variant).speedUpOver(of(Variant.GCC));
  }

  /** Afina's speed-up over the fastest of the others. */
  double lead() {
    return speedUp(Variant.AFINA)
        / Variant.PEERS.stream().mapToDouble(this::speedUp).max().orElseThrow();
  }
}
