package dev.afina.exec;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** The machine that timings were made on. */
public record Host(String processor, int cores, String system) {

  public static Host current() throws IOException {
    String architecture = System.getProperty("os.arch");
    try (Stream<String> lines = Files.lines(Path.of("/proc/cpuinfo"), ISO_8859_1)) {
      String processor =
          lines
              .filter(line -> line.startsWith("model name"))
              .map(line -> line.substring(line.indexOf(':') + 1).strip())
              .findFirst()
              .orElse(architecture);
      return new Host(
          processor,
          Runtime.getRuntime().availableProcessors(),
          System.getProperty("os.name") + " " + architecture);
    }
  }

  /** The same for machines on which the same candidates should win. */
  public String key() {
    return processor + ", " + cores + " cores, " + system;
  }
}
