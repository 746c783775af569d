package dev.afina.exec.process;

import com.sun.management.OperatingSystemMXBean;
import java.lang.management.ManagementFactory;

/**
 * How much of a machine a command takes while it runs.
 *
 * @param cores how many it keeps busy, on average
 * @param bytesPerCore the memory of its largest process, of which each core may run one
 */
public record Footprint(int cores, long bytesPerCore) {
  public static final Footprint SMALLEST = new Footprint(1, 0);

  /** A serial command's helpers, such as those in a pipe, add a little to its CPU time. */
  private static final double SERIAL_EXCESS = 0.25;

  public static Footprint of(Completion completion) {
    double busy = completion.usage().cpuSeconds() / Math.max(completion.seconds(), 0.01);
    return new Footprint(
        Math.max(1, (int) Math.ceil(busy - SERIAL_EXCESS)), completion.usage().peakBytes());
  }

  public Footprint max(Footprint other) {
    return new Footprint(Math.max(cores, other.cores), Math.max(bytesPerCore, other.bytesPerCore));
  }

  /** That of the same command when it has only {@code tasks} things to do at once. */
  public Footprint limitedTo(int tasks) {
    return new Footprint(Math.clamp(tasks, 1, cores), bytesPerCore);
  }

  /** How many such commands this machine has room for; at least one. */
  public int copiesThatFit() {
    return copiesIn(
        Runtime.getRuntime().availableProcessors(),
        ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class).getTotalMemorySize());
  }

  /** Half of the memory is left to others. */
  int copiesIn(int allCores, long allBytes) {
    long usable = Math.min(allCores, allBytes / 2 / Math.max(1, bytesPerCore));
    return (int) Math.max(1, usable / cores);
  }
}
