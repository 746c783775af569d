package dev.afina.exec.runner;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

final class ProcessorTest {
  @TempDir private Path folder;

  @ParameterizedTest
  @CsvSource({
    "flags : sse2, 16, 16",
    "flags : sse2 avx avx2, 32, 16",
    "flags : avx avx512f, 64, 32",
    "Features : fp asimd, 16, 32"
  })
  void readsVectorsFromTheFeaturesAndAssumesUnlistedCaches(String line, int bytes, int registers)
      throws IOException {
    assertThat(describe(line)).isEqualTo(new Processor(bytes, registers, 32 << 10, 512 << 10));
  }

  @Test
  void readsTheDataCaches() throws IOException {
    cache(0, "1", "Instruction", "64K");
    cache(1, "1", "Data", "48K");
    cache(2, "2", "Unified", "2048K");

    assertThat(describe("")).isEqualTo(new Processor(16, 16, 48 << 10, 2 << 20));
  }

  private Processor describe(String line) throws IOException {
    return Processor.read(Files.writeString(folder.resolve("cpuinfo"), line), folder);
  }

  private void cache(int index, String level, String type, String size) throws IOException {
    Path cache = Files.createDirectory(folder.resolve("index" + index));
    Files.writeString(cache.resolve("level"), level + "\n");
    Files.writeString(cache.resolve("type"), type + "\n");
    Files.writeString(cache.resolve("size"), size + "\n");
  }
}
