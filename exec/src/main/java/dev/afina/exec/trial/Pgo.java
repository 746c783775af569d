package dev.afina.exec.trial;

/**
 * Profile-guided optimization by the compiler.
 *
 * @param folder where a training run leaves its counts, and where the compiler then reads them
 */
public record Pgo(Phase phase, Format format, String folder) {
  /** The two builds. */
  public enum Phase {
    GENERATE,
    USE
  }

  /** Of the counts, which is that of gcc or of clang. */
  public enum Format {
    GCOV,
    LLVM
  }
}
