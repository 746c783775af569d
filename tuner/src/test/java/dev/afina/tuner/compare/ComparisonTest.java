package dev.afina.tuner.compare;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.afina.exec.process.Ending;
import dev.afina.exec.process.Usage;
import dev.afina.exec.trial.Outcome;
import dev.afina.exec.trial.Output;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

final class ComparisonTest {
  @TempDir Path folder;
  private Comparison comparison = new Comparison(false);

  private Outcome printing(String text, String... ignored) throws IOException {
    Path file =
        Files.writeString(Files.createTempFile(folder, "", ""), text.replace('~', '\n'), UTF_8);
    return new Outcome(
        List.of(Ending.SUCCESS),
        List.of(1.0),
        Usage.NONE,
        "",
        List.of(new Output("stdout", file.toString(), List.of(ignored))),
        List.of());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          time 1.5 sum 7~          | time 6.1 sum 7~          | time 0.1 sum 7~          | time 0.1 sum 8~
          t=1.5,sum=7~             | t=16.25,sum=7~           | t=5.0E-02,sum=7~         | t=1.5,sum=-7~
          1.52~1234.5~             | 9.01~1234.5~             | 0.20~1234.5~             | 1.52~1234.6~
          rate   2.0 GF, e=1~      | rate   0.5 GF, e=1~      | rate ***** GF, e=1~      | rate   2.0 GF, e=2~
          rate 2 e=1~              | rate 1 e=1~              | rate inf e=1~            | rate 2 e=nan~
          step 1 0.1s~step 2 0.1s~ | step 1 0.4s~step 2 0.1s~ | step 1 0.0s~step 2 0.0s~ | step 1 0.1s~step 3 0.1s~
          took 900 ms~sum 7~       | took 3.3 s~sum 7~        | took 80 us~sum 7~        | took 900 ms~sum 9~
          at 12:00:59 x=1~         | at 12:01:03 x=1~         | at 13:00:00 x=1~         | at 12:00:59 x=2~
          busy~sum 7~              | busy~busy~busy~sum 7~    | sum 7~                   | sum 8~
          a 1~b 2~                 | b 2~a 1~                 | b 2~a 1~                 | b 1~a 2~
          sum 7~                   | sum 7~                   | sum 7~                   | sum 7~more~
          sum 7~                   | sum 7~                   | sum 7~                   | sum 7
          a~b~                     | a~b~                     | a~b~                     | b~a~
          """)
  void onlyWhatVariesInTheOriginalIsLeftOut(String first, String second, String right, String wrong)
      throws IOException {
    comparison.learn(printing(first), printing(second));
    assertThat(comparison.difference(printing(first), printing(right))).isEmpty();
    assertThat(comparison.difference(printing(first), printing(wrong))).isPresent();
  }

  @Test
  void aDifferenceIsQuoted() throws IOException {
    assertThat(comparison.difference(printing("a~sum 7~"), printing("a~sum 8~")))
        .contains("stdout has \"sum 8\" (line 2) in place of \"sum 7\" (line 2)");
  }

  @Test
  void ranksMayPrintInAnyOrder() throws IOException {
    comparison = new Comparison(true);
    Outcome first = printing("rank 0 t 1.0 s 5~rank 1 t 1.1 s 6~");
    comparison.learn(first, printing("rank 1 t 3.0 s 6~rank 0 t 3.5 s 5~"));
    assertThat(comparison.difference(first, printing("rank 1 t 0.1 s 6~rank 0 t 0.2 s 5~")))
        .isEmpty();
    assertThat(comparison.difference(first, printing("rank 1 t 0.1 s 5~rank 0 t 0.2 s 6~")))
        .isPresent();
  }

  @Test
  void ignoredLinesAreSkipped() throws IOException {
    assertThat(
            comparison.difference(
                printing("Durée: a~7~", "^Durée: .*$"), printing("7~Durée: b~", "^Durée: .*$")))
        .isEmpty();
  }

  @Test
  void aDifferenceBeyondWhatIsHeldIsStillOne() throws IOException {
    comparison.learn(printing("t 1~"), printing("t 2~"));
    assertThat(
            comparison.difference(
                printing("t 1~".repeat(150_000) + "x~"), printing("t 2~".repeat(150_000) + "y~")))
        .contains("stdout differs in too many lines");
  }

  @Test
  void theExitStatusIsAResult() throws IOException {
    Outcome failing =
        new Outcome(
            List.of(Ending.of(3)), List.of(1.0), Usage.NONE, "", printing("").outputs(), List.of());
    assertThat(comparison.difference(failing, failing)).isEmpty();
    assertThat(comparison.difference(failing, printing("")).orElseThrow())
        .contains("status 0", "status 3");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          sum 1.234567890123~  | sum 1.234567891000~  | sum 1.234567990123~
          sum 0.12~            | sum 0.13~            | sum 0.14~
          x  0.00~             | x -0.00~             | y -0.00~
          1.0000000000D+20~    | 9.9999999990D+19~    | 1.0000001000D+20~
          x 3~                 | x 3.00000000001~     | x 3.00002~
          1000000000001 1.5~   | 1000000000001 1.6~   | 1000000000002 1.5~
          e 1.5, steps 7.~     | e 1.4, steps 7.~     | e 1.5, steps 8.~
          e 1.5~               | e 1.6~               | e nan~
          t 1 sum 2.00000000~  | t 9 sum 2.00000001~  | t 1 sum 2.00001000~
          """)
  void aToleranceCoversRealsOnly(String first, String right, String wrong) throws IOException {
    Tolerance tolerance = Tolerance.ofReals(64);
    comparison.learn(printing("t 1 sum 2~"), printing("t 2 sum 2~"));
    assertThat(comparison.difference(printing(first), printing(right))).isPresent();
    assertThat(comparison.difference(printing(first), printing(right), tolerance)).isEmpty();
    assertThat(comparison.difference(printing(first), printing(wrong), tolerance)).isPresent();
  }

  @Test
  void anyNumberOfLinesMayDifferWithinATolerance() throws IOException {
    assertThat(
            comparison.difference(
                printing("1.25~".repeat(150_000)),
                printing("1.26~".repeat(150_000)),
                Tolerance.ofReals(64)))
        .isEmpty();
  }
}
