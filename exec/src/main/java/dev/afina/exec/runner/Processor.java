package dev.afina.exec.runner;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** What the shape of fast code depends on, for one core of a machine. */
public record Processor(int vectorBytes, int vectorRegisters, int level1Bytes, int level2Bytes) {
  private static final int USUAL_LEVEL_1_BYTES = 32 << 10;
  private static final int USUAL_LEVEL_2_BYTES = 512 << 10;

  /** This host's, from what Linux says of it. */
  public static Processor current() throws IOException {
    return read(Path.of("/proc/cpuinfo"), Path.of("/sys/devices/system/cpu/cpu0/cache"));
  }

  static Processor read(Path cpuInfo, Path caches) throws IOException {
    List<String> features = features(cpuInfo);
    boolean avx512 = features.contains("avx512f");
    int vectorBytes = avx512 ? 64 : features.contains("avx") ? 32 : 16;
    int vectorRegisters = avx512 || features.contains("asimd") ? 32 : 16;
    return new Processor(
        vectorBytes,
        vectorRegisters,
        dataCacheBytes(caches, 1, USUAL_LEVEL_1_BYTES),
        dataCacheBytes(caches, 2, USUAL_LEVEL_2_BYTES));
  }

  private static List<String> features(Path cpuInfo) throws IOException {
    try (Stream<String> lines = Files.lines(cpuInfo)) {
      return lines
          .filter(line -> line.startsWith("flags") || line.startsWith("Features"))
          .findFirst()
          .map(line -> List.of(line.split("\\s+")))
          .orElse(List.of());
    }
  }

  /** Many virtual machines do not list their caches, hence {@code usual}. */
  private static int dataCacheBytes(Path caches, int level, int usual) throws IOException {
    for (int index = 0; Files.exists(caches.resolve("index" + index + "/size")); index++) {
      Path cache = caches.resolve("index" + index);
      if (field(cache, "level").equals(Integer.toString(level))
          && !field(cache, "type").equals("Instruction")) {
        return Integer.parseInt(field(cache, "size").replace("K", "")) << 10;
      }
    }
    return usual;
  }

  private static String field(Path cache, String name) throws IOException {
    return Files.readString(cache.resolve(name)).strip();
  }
}
