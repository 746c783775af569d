package dev.afina.agent.setup;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.afina.agent.setup.ProbeOptions.Probe;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

final class ProbeOptionsTest {
  @TempDir Path folder;

  @Test
  void withoutOptionsEveryCallIsCounted() throws IOException {
    ProbeOptions options = parse("");

    assertThat(options.probe()).isEqualTo(Probe.COUNTER);
    assertThat(options.filter()).isFalse();
  }

  @Test
  void aPathMayHoldASeparator() throws IOException {
    ProbeOptions options = parse("mode=TRAINING,path=a;b, c;sampling=true;");

    assertThat(options.path()).isEqualTo(Path.of("a;b, c"));
    assertThat(options.probe()).isEqualTo(Probe.SAMPLER);
  }

  @ParameterizedTest
  @CsvSource({
    "mode=fast, 'counter, training, ml or speculate'",
    "colour=red, no option of the agent",
    "sample_size=0, a number from 1",
    "debug=yes, true or false",
    "mode=ml, socket",
    "sampling=true, goes with mode=training",
    "skip=absent.txt, names no file"
  })
  void aBadOptionIsNamed(String text, String message) {
    assertThatThrownBy(() -> parse(text)).hasMessageContaining(message);
  }

  @Test
  void aSkipListCoversWholeNamesHoweverItWasSaved() throws IOException {
    Path file =
        Files.writeString(
            folder.resolve("skip"), "\uFEFFa.b # a package\r\n\r\n\tc.D.run\r\ne.Test*");
    SkipList skip = parse("skip=" + file).skip();

    assertThat(List.of("a.b.C.f()V", "a.b.c.D$E.f()V", "c.D.run(I)V", "e.Tests.f()V"))
        .allMatch(skip::covers);
    assertThat(List.of("a.bc.D.f()V", "c.D.runAll()V", "e.Text.f()V")).noneMatch(skip::covers);
  }

  private static ProbeOptions parse(String text) throws IOException {
    return ProbeOptions.of(new OptionParser(text));
  }
}
