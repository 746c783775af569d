package dev.afina.exec;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

final class HostTest {
  @ParameterizedTest
  @CsvSource({
    "'processor\t: 0;model\t: 1;model name\t: Chip: 9;;model name\t: Other', Chip: 9",
    "'processor\t: 0;CPU implementer\t: 0x41;CPU part\t: 0xd40', Arm implementer 0x41 part 0xd40",
    "'processor\t: 0;isa\t: rv64',"
  })
  void theFirstProcessorIsNamed(String lines, String name, @TempDir Path folder)
      throws IOException {
    Path file = Files.writeString(folder.resolve("cpuinfo"), lines.replace(';', '\n'));

    assertThat(Host.processorIn(file).orElse(null)).isEqualTo(name);
  }
}
