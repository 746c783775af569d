package dev.afina.exec.process;

/**
 * What a process took, besides wall time.
 *
 * @param peakBytes of resident memory, when it was last looked at; 0 if it ended before that
 */
public record Usage(double cpuSeconds, long peakBytes) {
  public static final Usage NONE = new Usage(0, 0);

  /** Of this process and of {@code next}, which ran after it. */
  public Usage then(Usage next) {
    return new Usage(cpuSeconds + next.cpuSeconds, Math.max(peakBytes, next.peakBytes));
  }
}
