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
 * Every version of random nests does what the plain run does. {@code -Dafina.nests=N} tries more.
 */
final class RandomNestsIT {
  private static final int PER_PROGRAM = 5;

  static IntStream seeds() {
    int first = Integer.getInteger("afina.firstNest", 0);
    return IntStream.iterate(
        first,
        seed -> seed < first + Integer.getInteger("afina.nests", 2 * PER_PROGRAM),
        seed -> seed + PER_PROGRAM);
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void sameResultsAndExceptions(int seed, @TempDir(cleanup = CleanupMode.ON_SUCCESS) Path temporary)
      throws Exception {
    Shell shell = Shell.under(temporary);
    Jdk.build(shell, RandomNests.program(seed, PER_PROGRAM));

    Speculated speculated =
        Speculated.likeThePlainRun(
            shell, List.of(Jdk.values()).get(seed / PER_PROGRAM % 2), "rehearse=true");

    assertThat(speculated.run().status()).isZero();
    assertThat(speculated.reasons("nest.*"))
        .noneMatch(reason -> reason.contains("failed") || reason.contains("loaded"));
    assertThat(speculated.chunks("nest.*")).isPositive();
  }
}
