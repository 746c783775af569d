package dev.afina.cli.speculate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.afina.cli.Shell;
import dev.afina.cli.jit.Jdk;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.io.CleanupMode;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Every version of random nests does what the plain run does, and none is dropped. {@code
 * -Dafina.nests=N} tries more, from the seed {@code -Dafina.firstNest} on, and {@code
 * -Dafina.plans=N} makes fewer versions of each.
 */
final class RandomNestsIT {
  private static final int FIRST = Integer.getInteger("afina.firstNest", 0);
  private static final int COUNT = Integer.getInteger("afina.nests", 20);
  private static final int PLANS = Integer.getInteger("afina.plans", 99);

  /** Little of this code runs for long enough to repay more. */
  private static final String[] FLAGS = {"-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC"};

  private static final int PER_PROGRAM = Math.clamp(COUNT / 2, 1, 125);

  static IntStream seeds() {
    return IntStream.iterate(FIRST, seed -> seed < FIRST + COUNT, seed -> seed + PER_PROGRAM);
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void sameResultsAndExceptions(int seed, @TempDir(cleanup = CleanupMode.ON_SUCCESS) Path temporary)
      throws Exception {
    Shell shell = Shell.under(temporary);
    int count = Math.min(PER_PROGRAM, FIRST + COUNT - seed);
    Jdk.build(shell, RandomNests.program(seed, count));

    Speculated speculated =
        Speculated.likeThePlainRun(
            shell,
            List.of(Jdk.values()).get(seed / PER_PROGRAM % 2),
            "rehearse=true;plans=" + PLANS,
            FLAGS);

    long ran =
        IntStream.range(seed, seed + count)
            .filter(nest -> speculated.chunks("nest" + nest) > 0)
            .count();
    System.out.printf(
        "%d nests from %d on: %d ran %d versions in %d chunks%n",
        count, seed, ran, speculated.versions(".*").size(), speculated.chunks(".*"));
    assertThat(speculated.run().status()).isZero();
    assertThat(speculated.reasons(".*"))
        .noneMatch(reason -> reason.contains("failed") || reason.contains("loaded"));
    assertThat(ran).isGreaterThanOrEqualTo(count / 3);
  }
}
