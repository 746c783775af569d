package dev.afina.exec.profile;

import java.util.List;

/**
 * All samples with one call stack.
 *
 * @param stack the project's own frames, the innermost first. In a library, the function that the
 *     project called comes before them, without a file.
 * @param share of the run's wall time
 */
public record Sample(Category category, List<Frame> stack, double share) {
  public Sample {
    stack = List.copyOf(stack);
  }
}
