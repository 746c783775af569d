package dev.afina.loops.search;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.OptionalLong;
import java.util.Set;
import org.junit.jupiter.api.Test;

final class RaceMethodTest {
  private static final RaceMethod.Interleaved FIRST = (RaceMethod.Interleaved) RaceMethod.FIRST;

  private static SizeClass<Integer> calls(int run, int size, long calls, double seconds) {
    return new SizeClass<>(run, size, calls, calls, seconds, calls > 100, List.of());
  }

  private static RaceMethod after(List<SizeClass<Integer>> classes, boolean mayFork) {
    return FIRST.after(classes, OptionalLong.of(7), mayFork, false);
  }

  @Test
  void aDecidedRaceIsRunAgainAsItWas() {
    assertThat(after(List.of(calls(0, 9, 500, 1)), true)).isEqualTo(FIRST);
  }

  @Test
  void fewerCallsMakeRoomForFewerVersions() {
    assertThat(after(List.of(calls(0, 9, 18, 1)), true)).isEqualTo(new RaceMethod.Interleaved(5));
  }

  @Test
  void aLongSetUpIsNotPaidForSoFewCalls() {
    assertThat(FIRST.after(List.of(calls(0, 9, 18, 1)), OptionalLong.empty(), true, true))
        .isEqualTo(new RaceMethod.Snapshots(Set.of(9), new RaceMethod.Interleaved(5)));
  }

  @Test
  void theCostlySizeOfEachRunGetsASnapshotThoughSmallCallsAreMany() {
    assertThat(
            after(List.of(calls(0, 3, 500, 0.1), calls(0, 20, 1, 4), calls(1, 8, 1, 0.01)), true))
        .isEqualTo(new RaceMethod.Snapshots(Set.of(20, 8), new RaceMethod.WholeRuns(7)));
  }

  @Test
  void withoutAForkEachVersionTakesARun() {
    assertThat(after(List.of(calls(0, 20, 1, 4)), false)).isEqualTo(new RaceMethod.WholeRuns(7));
  }
}
