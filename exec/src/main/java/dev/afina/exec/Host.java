package dev.afina.exec;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** The machine that timings were made on. */
public record Host(String processor, int cores, String system) {

  public static Host current() throws IOException {
    String architecture = System.getProperty("os.arch");
    return new Host(
        processorIn(Path.of("/proc/cpuinfo")).orElse(architecture),
        Runtime.getRuntime().availableProcessors(),
        System.getProperty("os.name") + " " + architecture);
  }

  /** Arm's has no name, but numbers for its maker and its design. scripts/launch reads it alike. */
  static Optional<String> processorIn(Path cpuInfo) throws IOException {
    Map<String, String> first = new HashMap<>();
    for (String line : Files.readAllLines(cpuInfo, ISO_8859_1)) {
      String[] parts = line.split(":", 2);
      first.putIfAbsent(parts[0].strip(), parts[parts.length - 1].strip());
    }
    return Optional.ofNullable(first.get("model name"))
        .or(() ->
            Optional.ofNullable(first.get("CPU part"))
                .map(part -> "Arm implementer " + first.get("CPU implementer") + " part " + part));
  }

  /** The same for machines on which the same candidates should win. */
  public String key() {
    return processor + ", " + cores + " cores, " + system;
  }
}
