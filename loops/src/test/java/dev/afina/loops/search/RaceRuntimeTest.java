package dev.afina.loops.search;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.afina.exec.process.Ending;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs the real runtime on a clock that the program moves, so that all times are known. */
final class RaceRuntimeTest {
  private static final Set<Integer> FIELD = Set.of(0, 1, 2, 3, 4, 5, 6, 7);

  /** That of 1,000 trips. */
  private static final int SIZE_CLASS = 19;

  @TempDir static Path folder;
  private static RuntimeProgram program;

  @BeforeAll
  static void build() throws Exception {
    program = RuntimeProgram.build(folder, "racer.c", false);
  }

  private static RuntimeProgram.Run run(String calls, Set<Integer> snapshots, boolean halves)
      throws Exception {
    RaceRules rules = new RaceRules(0, FIELD, Set.of(0), 0, snapshots, 16, 0, 1, 0.01, 1000);
    return program.run(
        calls, new RaceRules.Shared(1, false, halves, false, 1000).environment(List.of(rules)));
  }

  private static ProbeReading reading(String calls) throws Exception {
    return run(calls, Set.of(), true).record().readings().get(0);
  }

  private static double ratio(RaceReading reading, int version) {
    return new RaceTimes<>(reading.classes()).ratio(version, 0).orElseThrow().ratio();
  }

  private static long turns(RaceReading reading, int version) {
    return reading.classes().getLast().blocks().stream()
        .filter(block -> block.containsKey(version))
        .count();
  }

  @ParameterizedTest
  @ValueSource(strings = {"periodic", "multigrid", "tiny", "threads"})
  void theBestVersionIsFoundWhateverTheCalls(String calls) throws Exception {
    RaceReading reading = reading(calls).race();

    assertThat(ratio(reading, 3)).isCloseTo(0.8, within(0.02));
    assertThat(FIELD.stream().min(Comparator.comparingDouble(version -> ratio(reading, version))))
        .hasValue(3);
    assertThat(reading.classes()).allMatch(SizeClass::decided);
  }

  @Test
  void losersLeaveEarlyAndTheLeaderMakesTheOtherCalls() throws Exception {
    ProbeReading probe = reading("periodic");

    assertThat(probe.calls()).isEqualTo(2000);
    assertThat(turns(probe.race(), 6)).isEqualTo(2);
    assertThat(turns(probe.race(), 0)).isEqualTo(turns(probe.race(), 3)).isEqualTo(16);
    assertThat(probe.race().versions().get(3).seconds()).isGreaterThan(0.9 * probe.seconds());
  }

  @Test
  void ranksKeepEveryVersionThatIsNotFarBehind() throws Exception {
    RaceReading reading = run("periodic", Set.of(), false).record().readings().get(0).race();

    assertThat(FIELD).allMatch(version -> turns(reading, version) == 16);
  }

  @Test
  void eachSizeHasARaceOfItsOwn() throws Exception {
    RaceReading reading = reading("multigrid").race();

    assertThat(reading.classes()).extracting(SizeClass::calls).containsExactly(400L, 400L, 400L);
    assertThat(new RaceTimes<>(reading.classes().subList(0, 1)).ratio(2, 0).orElseThrow().ratio())
        .isCloseTo(0.5, within(0.001));
  }

  @Test
  void theCallsThatAGuardDeclinesAreRecorded() throws Exception {
    List<RaceReading.Totals> versions = reading("periodic").race().versions();

    assertThat(versions.get(4).declinedShare()).isOne();
    assertThat(versions.get(3).declinedShare()).isZero();
  }

  @Test
  void aSingleCallIsRacedFromASnapshotThatLeavesNoTrace() throws Exception {
    RuntimeProgram.Run run = run("once", Set.of(SIZE_CLASS), true);
    RaceReading reading = run.record().readings().get(0).race();

    assertThat(run.output()).isEqualTo("before 2, after 1 call of version 3");
    assertThat(ratio(reading, 3)).isCloseTo(0.8, within(0.001));
    assertThat(turns(reading, 1)).isOne();
    assertThat(Ending.ofSignal(reading.versions().get(6).signal()).phrase()).contains("SIGSEGV");
  }

  @Test
  void aProgramWithSharedMemoryIsNotForked() throws Exception {
    RuntimeProgram.Run run = run("shared", Set.of(SIZE_CLASS), true);

    assertThat(run.output()).endsWith("of version 0");
    assertThat(run.record().readings().get(0).race().snapshots())
        .isEqualTo(RaceReading.Snapshots.REFUSED);
  }
}
