package dev.afina.exec.process;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Reads a child's usage from /proc. Its CPU time is right only if no other child ends meanwhile.
 */
final class Meter {
  private static final double TICKS_PER_SECOND = 100;

  /** In /proc/self/stat, counted from the field after the command's name. */
  private static final int CHILDREN_USER_FIELD = 13;

  private static final Pattern PEAK = Pattern.compile("VmHWM:\\s*(\\d+) kB");

  private final double cpuSecondsBefore;
  private long peakBytes;

  /** Made before the child starts. */
  Meter() throws IOException {
    cpuSecondsBefore = cpuSecondsOfEndedChildren();
  }

  void observe(Process child) {
    try {
      Matcher peak =
          PEAK.matcher(Files.readString(Path.of("/proc/" + child.pid(), "status"), ISO_8859_1));
      if (peak.find()) {
        peakBytes = Math.max(peakBytes, 1024 * Long.parseLong(peak.group(1)));
      }
    } catch (IOException ended) {
      // The last reading stands.
    }
  }

  Usage usage() throws IOException {
    return new Usage(cpuSecondsOfEndedChildren() - cpuSecondsBefore, peakBytes);
  }

  private static double cpuSecondsOfEndedChildren() throws IOException {
    String status = Files.readString(Path.of("/proc/self/stat"), ISO_8859_1);
    String[] fields = status.substring(status.lastIndexOf(") ") + 2).split(" ", -1);
    long user = Long.parseLong(fields[CHILDREN_USER_FIELD]);
    long system = Long.parseLong(fields[CHILDREN_USER_FIELD + 1]);
    return (user + system) / TICKS_PER_SECOND;
  }
}
