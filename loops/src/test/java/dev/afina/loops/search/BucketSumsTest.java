package dev.afina.loops.search;

import static org.assertj.core.api.Assertions.assertThat;

import dev.afina.tuner.compare.Tolerance;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs the real probe runtime. */
final class BucketSumsTest {
  private static final Tolerance FLOAT = Tolerance.ofReals(32);
  private static final ProbedNest NEST = new ProbedNest(1, null, null);

  @TempDir static Path folder;

  private static RuntimeProgram program;

  @BeforeAll
  static void build() throws Exception {
    program = RuntimeProgram.build(folder, "observer.c", true);
  }

  private static BucketSums sums(String error, int threads) throws Exception {
    Map<String, String> variables =
        new HashMap<>(BucketSums.wantedFor(List.of(new ProbedNest(2, null, null), NEST)));
    variables.put("OMP_NUM_THREADS", Integer.toString(threads));
    return program.run(error, variables).record().readings().get(NEST.id()).sums();
  }

  @ParameterizedTest
  @ValueSource(strings = {"none", "rounded", "cancelled"})
  void roundingIsAcceptedOnAnyThreads(String error) throws Exception {
    assertThat(sums("none", 1).accept(sums(error, 4), FLOAT)).isTrue();
  }

  @ParameterizedTest
  @ValueSource(strings = {"one", "opposite", "swapped", "nan", "count"})
  void oneWrongElementInAMillionIsNot(String error) throws Exception {
    assertThat(sums("none", 1).accept(sums(error, 4), FLOAT)).isFalse();
  }

  @Test
  void theRoundingOfFloatsIsTooMuchForDoubles() throws Exception {
    assertThat(sums("none", 1).accept(sums("rounded", 1), Tolerance.ofReals(64))).isFalse();
  }

  @Test
  void everyProcessCounts() throws Exception {
    BucketSums right = sums("none", 1);
    assertThat(right.plus(right).accept(right.plus(sums("rounded", 1)), FLOAT)).isTrue();
    assertThat(right.plus(right).accept(right.plus(sums("swapped", 1)), FLOAT)).isFalse();
  }
}
