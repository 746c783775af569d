package dev.afina.refactor;

import dev.afina.ir.Reason;
import java.util.List;
import java.util.Optional;

/**
 * What a programmer wants to know about a loop.
 *
 * @param whyNotParallel empty if its iterations may run at the same time
 */
public record LoopFacts(Optional<Reason> whyNotParallel, List<Stride> strides) {
  /**
   * How a loop moves through an array.
   *
   * @param step in words, such as "a stride of whole rows"
   */
  public record Stride(String array, String step) {}
}
