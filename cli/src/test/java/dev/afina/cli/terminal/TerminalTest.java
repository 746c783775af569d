package dev.afina.cli.terminal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

final class TerminalTest {
  private final ByteArrayOutputStream err = new ByteArrayOutputStream();

  @ParameterizedTest
  @CsvSource({
    "true, TERM, xterm, true",
    "true, NO_COLOR, '', true",
    "true, NO_COLOR, 1, false",
    "true, TERM, dumb, false",
    "false, TERM, xterm, false"
  })
  void coloursOnlyATerminalThatWantsIt(
      boolean isTerminal, String variable, String value, boolean coloured) {
    terminal(isTerminal, Map.of(variable, value)).report("a.c:1:2", Severity.ERROR, "bad", "id");

    assertThat(err.toString(UTF_8))
        .isEqualTo("a.c:1:2: " + (coloured ? "\033[1;31merror:\033[0m" : "error:") + " bad [id]\n");
  }

  @Test
  void keepsTheIdOnTheFirstLineOfALongMessage() {
    terminal(false, Map.of()).report(Severity.ERROR, "no build\ngcc said\nthis\n", "id");

    assertThat(err.toString(UTF_8)).isEqualTo("afina: error: no build [id]\ngcc said\nthis\n");
  }

  @Test
  void logsEachStepOnceWithoutATerminal() {
    try (TerminalProgress progress = terminal(false, Map.of()).progress()) {
      progress.step("building");
      progress.step("building");
      progress.reason("a.c:1:2", "id", "why");
    }

    assertThat(err.toString(UTF_8)).isEqualTo("afina: building\na.c:1:2: note: why [id]\n");
  }

  @Test
  void erasesTheBarBeforeANoteAndAtTheEnd() {
    try (TerminalProgress progress = terminal(true, Map.of()).progress()) {
      progress.step("building");
      progress.note("kept");
      progress.step("racing");
    }

    assertThat(err.toString(UTF_8))
        .contains("building", "\r\033[Kafina: kept\n", "racing")
        .endsWith("\r\033[K");
  }

  @ParameterizedTest
  @CsvSource({
    "7, 0, 0:07",
    "30, 120, [#####---------------] 0:30 of 2:00",
    "125, 120, [####################] 2:05 of 2:00"
  })
  void drawsTheShareOfTheExpectedTime(int elapsed, int expected, String bar) {
    assertThat(new ProgressBar(Duration.ofSeconds(elapsed), Duration.ofSeconds(expected)).render())
        .isEqualTo(bar);
  }

  private Terminal terminal(boolean isTerminal, Map<String, String> environment) {
    return new Terminal(OutputStream.nullOutputStream(), err, isTerminal, environment);
  }
}
