package dev.afina.bench;

import static org.assertj.core.api.Assertions.assertThat;

import dev.afina.bench.Arguments.Size;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

final class ArgumentsTest {
  @Test
  void everyProgramHasEverySize() throws IOException {
    Arguments arguments = Arguments.read(Path.of("arguments.txt"));

    for (Program program : Program.named(List.of(), Path.of("programs"))) {
      assertThat(arguments.at(Size.TINY, program).orElseThrow()).startsWith("8");
      assertThat(arguments.at(Size.SMALL, program).orElseThrow()).startsWith("50");
      assertThat(arguments.at(Size.LARGE, program)).isPresent();
    }
  }
}
