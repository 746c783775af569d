package dev.afina.jit.jvm;

import dev.afina.jit.plan.Assignment;
import java.util.List;
import java.util.Optional;

/**
 * All that Afina changes about a JVM.
 *
 * @param archive one that was made for these flags
 */
public record Setup(List<String> flags, Optional<Archive> archive, Assignment plans) {
  public Setup {
    flags = List.copyOf(flags);
  }

  public static Setup of(Assignment plans) {
    return new Setup(List.of(), Optional.empty(), plans);
  }
}
