package dev.afina.tuner.compare;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.afina.exec.process.Ending;
import dev.afina.exec.process.Usage;
import dev.afina.exec.profile.Profile;
import dev.afina.exec.trial.Outcome;
import dev.afina.exec.trial.Output;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

final class ComparisonTest {
  @TempDir Path folder;
  private final Comparison comparison = new Comparison();

  private Output output(String name, String text, String... ignored) throws IOException {
    Path file =
        Files.writeString(Files.createTempFile(folder, "", ""), text.replace('~', '\n'), UTF_8);
    return new Output(0, name, file.toString(), List.of(ignored));
  }

  private static Outcome outcome(Ending ending, List<Output> outputs) {
    return new Outcome(
        List.of(ending),
        List.of(1.0),
        Usage.NONE,
        "",
        outputs,
        List.of(),
        List.of(),
        Profile.NONE,
        List.of());
  }

  private Outcome printing(String text, String... ignored) throws IOException {
    return outcome(Ending.SUCCESS, List.of(output("stdout", text, ignored)));
  }

  /** Each file is given as {@code name=text}. */
  private Outcome writing(String... files) throws IOException {
    List<Output> outputs = new ArrayList<>();
    for (String file : files) {
      outputs.add(output(file.split("=", 2)[0], file.split("=", 2)[1]));
    }
    return outcome(Ending.SUCCESS, outputs);
  }

  private Optional<String> difference(Outcome expected, Outcome actual) throws IOException {
    return difference(expected, actual, Tolerance.EXACT);
  }

  private Optional<String> difference(Outcome expected, Outcome actual, Tolerance tolerance)
      throws IOException {
    return comparison.difference(expected, actual, tolerance);
  }

  @Test
  void everyFileCountsAndSoDoesItsAbsence() throws IOException {
    Outcome original = writing("a.dat=1~", "b.dat=2~");
    assertThat(difference(original, writing("a.dat=1~", "b.dat=2~"))).isEmpty();
    assertThat(difference(original, writing("a.dat=1~", "b.dat=3~")).orElseThrow())
        .startsWith("b.dat has");
    assertThat(difference(original, writing("a.dat=1~")).orElseThrow())
        .startsWith("b.dat was written by only one");
    assertThat(difference(original, writing("a.dat=1~", "b.dat=2~", "core=~")).orElseThrow())
        .startsWith("core was");
    assertThat(difference(original, writing("a.dat=1~", "c.dat=2~"))).isPresent();
  }

  @Test
  void aFileWhoseNameVariesIsStillCompared() throws IOException {
    Outcome original = writing("run-17.log=sum 7~");
    comparison.learn(original, writing("run-18.log=sum 7~"), Tolerance.EXACT);
    assertThat(difference(original, writing("run-19.log=sum 7~"))).isEmpty();
    assertThat(difference(original, writing("run-19.log=sum 8~"))).isPresent();
    assertThat(difference(original, writing())).isPresent();
  }

  @Test
  void checkpointsThatComeAndGoExcuseNoMissingResult() throws IOException {
    Outcome original = writing("dump1=a", "dump2=b", "result=7");
    comparison.learn(
        original, writing("dump1=a", "dump2=b", "dump3=c", "result=7"), Tolerance.EXACT);

    assertThat(difference(original, writing("dump1=a", "result=7"))).isEmpty();
    assertThat(difference(original, writing("dump1=a", "dump2=b")).orElseThrow())
        .startsWith("result was");
  }

  @Test
  void onlyTheDateInABinaryFileIsLeftOut() throws IOException {
    String file = "field.bin=at %s" + "\0".repeat(100_000) + "%s";
    Outcome original = writing(file.formatted("12:00:01", "a"));
    comparison.learn(original, writing(file.formatted("12:00:02", "a")), Tolerance.EXACT);

    assertThat(difference(original, writing(file.formatted("12:00:59", "a")))).isEmpty();
    assertThat(difference(original, writing(file.formatted("12:00:01", "b"))).orElseThrow())
        .contains("near byte 100008");
    assertThat(difference(original, writing(file.formatted("12:00:01", ""))).orElseThrow())
        .contains("bytes in place of");
  }

  @Test
  void aResultRightBesideATimeInABinaryFileCounts() throws IOException {
    Outcome original = writing("r.bin=\0\0\0a\0\0\0b");
    comparison.learn(original, writing("r.bin=\0\0\0c\0\0\0b"), Tolerance.EXACT);

    assertThat(difference(original, writing("r.bin=\0\0\0d\1\0\0b"))).isPresent();
    assertThat(comparison.masked().orElseThrow()).contains("some bytes of r.bin");
  }

  @Test
  void lastBitsThatProbesMoveAreNotMaskedWithTheTime() throws IOException {
    Outcome original = printing("t 1.0 sum 0.30000001~");
    comparison.learn(original, printing("t 3.7 sum 0.30000009~"), new Tolerance(1e-3));
    assertThat(difference(original, printing("t 0.2 sum 0.30000001~"))).isEmpty();
    assertThat(difference(original, printing("t 0.2 sum 0.5~"))).isPresent();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          full 1048576~                 | full 1048576~                 | full 1048576~                 | full 1048575~
          sum 0.125~                    | sum 0.125~                    | sum 0.126~                    | sum 0.127~
          sum 1.00000000~               | sum 1.00000002~               | sum 1.00000020~               | sum 1.00000022~
          a 1.00000000 b 5.00000000~    | a 1.00000002 b 5.00000000~    | a 1.00000000 b 5.00000090~    | a 1.00000000 b 5.00000200~
          error 1.0e-15 sum 2.000000~   | error 4.0e-15 sum 2.000000~   | error 9.0e-15 sum 2.000000~   | error 4.0e-15 sum 2.000010~
          error 1.0e-15~                | error 4.0e-15~                | error 2.0e-14~                | error 1.0e-12~
          e 1.00000000 d 6.05e-15~      | e 1.00000002 d 6.05e-15~      | e 1.00000000 d 6.25e-15~      | e 1.00000000 d 9.05e-15~
          e 1.00000000 q 1.60e-19~      | e 1.00000002 q 1.60e-19~      | e 1.00000001 q 1.60e-19~      | e 1.00000000 q 1.70e-19~
          d 6.05e-15~                   | d 6.05e-15~                   | d 6.05e-15~                   | d 6.25e-15~
          steps 100~                    | steps 101~                    | steps 104~                    | steps 120~
          crc 913746251 n 7~            | crc 120034 n 7~               | crc 55 n 7~                   | crc 913746251 n 8~
          md5 9ab3e~n 7~                | md5 c01fd~n 7~                | md5 77ffa~n 7~                | md5 9ab3e~n 8~
          sum 1.50~                     | sum 1.51~                     | sum 1.52~                     | sum nan~
          """)
  void aWinnerMayMoveTenTimesAsFarAsTheUsersFlags(
      String plain, String strict, String right, String wrong) throws IOException {
    Yardstick yardstick = comparison.yardstick(printing(plain), printing(strict), Tolerance.EXACT);
    assertThat(comparison.difference(printing(plain), printing(right), yardstick)).isEmpty();
    assertThat(yardstick.lastBits().identical()).isEqualTo(plain.equals(right));
    assertThat(comparison.difference(printing(plain), printing(wrong), yardstick)).isPresent();
  }

  @Test
  void aBinaryFileIsJudgedUnlessTheUsersFlagsChangeIt() throws IOException {
    Outcome plain = writing("moved.bin=\0a", "kept.bin=\0 1.5");
    Yardstick yardstick =
        comparison.yardstick(plain, writing("moved.bin=\0b", "kept.bin=\0 1.5"), Tolerance.EXACT);
    assertThat(comparison.difference(plain, writing("moved.bin=\0c", "kept.bin=\0 1.5"), yardstick))
        .isEmpty();
    assertThat(yardstick.lastBits().notJudged()).containsExactly("moved.bin");
    assertThat(comparison.difference(plain, writing("moved.bin=\0a", "kept.bin=\0 1.6"), yardstick))
        .isPresent();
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
          busy~1048576~            | busy~busy~1048576~       | 1048576~                 | busy~722537~
          sum 7 in 80 ms~          | sum 7 in 0.3 s~          | sum 7 in 9 us~           | sum 8 in 9 ms~
          took 59 s, sum 7~        | took 1 m 3 s, sum 7~     | took 2 s, sum 7~         | took 2 s, sum 8~
          e 1 9 ms~e 2 9 ms~       | e 1 1 s~e 2 8 ms~        | e 1 3 ms~e 2 1 s~        | e 1 3 ms~e 3 1 s~
          a 1~b 2~                 | b 2~a 1~                 | b 2~a 1~                 | b 1~a 2~
          sum 7~                   | sum 7~                   | sum 7~                   | sum 7~more~
          sum 7~                   | sum 7~                   | sum 7~                   | sum 7
          a~b~                     | a~b~                     | a~b~                     | b~a~
          """)
  void onlyWhatVariesInTheOriginalIsLeftOut(String first, String second, String right, String wrong)
      throws IOException {
    comparison.learn(printing(first), printing(second), Tolerance.EXACT);
    assertThat(difference(printing(first), printing(right))).isEmpty();
    assertThat(difference(printing(first), printing(wrong))).isPresent();
  }

  @Test
  void aDifferenceIsQuoted() throws IOException {
    assertThat(difference(printing("a~sum 7~"), printing("a~sum 8~")))
        .contains("stdout has \"sum 8\" (line 2) in place of \"sum 7\" (line 2)");
  }

  @Test
  void ranksMayPrintInAnyOrder() throws IOException {
    comparison.allowAnyOrder();
    Outcome first = printing("rank 0 t 1.0 s 5~rank 1 t 1.1 s 6~");
    comparison.learn(first, printing("rank 1 t 3.0 s 6~rank 0 t 3.5 s 5~"), Tolerance.EXACT);
    assertThat(difference(first, printing("rank 1 t 0.1 s 6~rank 0 t 0.2 s 5~"))).isEmpty();
    assertThat(difference(first, printing("rank 1 t 0.1 s 5~rank 0 t 0.2 s 6~"))).isPresent();
  }

  @Test
  void ignoredLinesAreSkipped() throws IOException {
    assertThat(
            difference(
                printing("Durée: a~7~", "^Durée: .*$"), printing("7~Durée: b~", "^Durée: .*$")))
        .isEmpty();
  }

  @Test
  void aDifferenceBeyondWhatIsHeldIsStillOne() throws IOException {
    comparison.learn(printing("t 1~"), printing("t 2~"), Tolerance.EXACT);
    assertThat(
            difference(
                printing("t 1~".repeat(150_000) + "x~"), printing("t 2~".repeat(150_000) + "y~")))
        .contains("stdout differs in too many lines");
  }

  @Test
  void theExitStatusIsAResult() throws IOException {
    Outcome failing = outcome(Ending.of(3), printing("").outputs());
    assertThat(difference(failing, failing)).isEmpty();
    assertThat(difference(failing, printing("")).orElseThrow()).contains("status 0", "status 3");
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
    comparison.learn(printing("t 1 sum 2~"), printing("t 2 sum 2~"), Tolerance.EXACT);
    assertThat(difference(printing(first), printing(right))).isPresent();
    assertThat(difference(printing(first), printing(right), tolerance)).isEmpty();
    assertThat(difference(printing(first), printing(wrong), tolerance)).isPresent();
  }

  @Test
  void anyNumberOfLinesMayDifferWithinATolerance() throws IOException {
    assertThat(
            difference(
                printing("1.25~".repeat(150_000)),
                printing("1.26~".repeat(150_000)),
                Tolerance.ofReals(64)))
        .isEmpty();
  }
}
