package dev.afina.tuner.compare;

import dev.afina.exec.trial.Outcome;
import dev.afina.exec.trial.Output;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/**
 * Compares exit statuses and outputs byte for byte, but for what has been seen to vary between runs
 * of the original. Standard error is not compared.
 */
public final class Comparison {
  private final boolean anyOrder;
  private final Map<String, Mask> masks = new HashMap<>();

  /** With {@code anyOrder}, lines may change places, as those of several processes do. */
  public Comparison(boolean anyOrder) {
    this.anyOrder = anyOrder;
  }

  /** Leaves out of later comparisons what differs between two runs of the original. */
  public void learn(Outcome one, Outcome other) throws IOException {
    for (int index = 0; index < Math.min(one.outputs().size(), other.outputs().size()); index++) {
      Output first = one.outputs().get(index);
      Output second = other.outputs().get(index);
      if (first.exists() && second.exists()) {
        maskOf(first).learn(Mismatch.between(first, second, Tolerance.EXACT));
      }
    }
  }

  /** How many fields and kinds of line are left out. */
  public int maskedCount() {
    return masks.values().stream().mapToInt(Mask::size).sum();
  }

  /**
   * How {@code actual} first differs from {@code expected}, as a sentence; empty if it does not.
   */
  public Optional<String> difference(Outcome expected, Outcome actual) throws IOException {
    return difference(expected, actual, Tolerance.EXACT);
  }

  /** The same, where real numbers may be off by {@code tolerance} and in their last digit. */
  public Optional<String> difference(Outcome expected, Outcome actual, Tolerance tolerance)
      throws IOException {
    if (!expected.endings().equals(actual.endings())) {
      return Optional.of(
          "it " + actual.ending().phrase() + ", where the original " + expected.ending().phrase());
    }
    for (int index = 0; index < expected.outputs().size(); index++) {
      Output wanted = expected.outputs().get(index);
      Optional<String> difference = difference(wanted, actual.outputs().get(index), tolerance);
      if (difference.isPresent()) {
        return Optional.of(wanted.name() + " " + difference.get());
      }
    }
    return Optional.empty();
  }

  private Optional<String> difference(Output expected, Output actual, Tolerance tolerance)
      throws IOException {
    if (expected.exists() && actual.exists()) {
      return maskOf(expected)
          .firstDifference(Mismatch.between(expected, actual, tolerance), tolerance);
    }
    return expected.exists() == actual.exists()
        ? Optional.empty()
        : Optional.of("was written by only one of the two runs");
  }

  private Mask maskOf(Output output) {
    return masks.computeIfAbsent(output.name(), _ -> new Mask(anyOrder));
  }
}
