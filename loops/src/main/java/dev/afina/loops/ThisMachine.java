package dev.afina.loops;

import dev.afina.polyhedral.Machine;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Describes this host's processor, from what Linux says of it. */
public final class ThisMachine {
  private static final int USUAL_LEVEL_1_BYTES = 32 << 10;
  private static final int USUAL_LEVEL_2_BYTES = 512 << 10;

  private ThisMachine() {}

  /** With one thread for each processor that Afina may use. */
  public static Machine describe() throws IOException {
    return describe(Runtime.getRuntime().availableProcessors());
  }

  public static Machine describe(int threads) throws IOException {
    return describe(
        threads, Path.of("/proc/cpuinfo"), Path.of("/sys/devices/system/cpu/cpu0/cache"));
  }

  static Machine describe(int threads, Path cpuInfo, Path caches) throws IOException {
    List<String> features = features(cpuInfo);
    boolean avx512 = features.contains("avx512f");
    int vectorBytes = avx512 ? 64 : features.contains("avx") ? 32 : 16;
    int vectorRegisters = avx512 || features.contains("asimd") ? 32 : 16;
    return new Machine(
        threads,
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
