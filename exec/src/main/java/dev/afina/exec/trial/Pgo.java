package dev.afina.exec.trial;

/**
 * Profile-guided optimization by the compiler.
 *
 * @param folder where a training run leaves its counts, and where the compiler then reads them
 */
public record Pgo(Phase phase, String folder) {
  /** The two builds. */
  public enum Phase {
    GENERATE,
    USE
  }
}
