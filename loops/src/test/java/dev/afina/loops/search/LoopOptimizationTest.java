package dev.afina.loops.search;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.within;

import dev.afina.build.Target;
import dev.afina.exec.BadInput;
import dev.afina.exec.Digest;
import dev.afina.exec.Host;
import dev.afina.exec.Resource;
import dev.afina.loops.search.ScriptedTuning.Result;
import dev.afina.tuner.Remark;
import dev.afina.tuner.compare.LastBits;
import dev.afina.tuner.history.Experience;
import dev.afina.tuner.history.History;
import dev.afina.tuner.history.Subject;
import dev.afina.tuner.result.RunResult;
import dev.afina.tuner.result.Verdict;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Isolated;

/** Runs the whole cycle with real compilers, on candidates that are good or bad on purpose. */
@Isolated
final class LoopOptimizationTest {
  private static final int FIRST_NEST = 11;
  private static final int SECOND_NEST = 14;

  @TempDir Path folder;
  @TempDir Path home;
  private final ScriptedTuning tuning = new ScriptedTuning();
  private final List<String> reasons = tuning.reasons;
  private Runnable whileComputing = () -> {};

  private Result tune(String seed, List<String> first, List<String> second) throws IOException {
    return tune(ScriptedTuning.repeats(folder, seed, 3), first, second);
  }

  private Result reassociating(List<String> first, List<String> second) throws IOException {
    tuning.reassociate = true;
    return tune("1", first, second);
  }

  private Result tune(Target target, List<String> first, List<String> second) throws IOException {
    return tuning.tune(
        target,
        folder,
        home,
        (nest, limit) ->
            ScriptedOptimizer.offering(
                nest, limit, nest.origin().line() == FIRST_NEST ? first : second, whileComputing));
  }

  private static Map<Integer, List<String>> changes(Result result) {
    return result.changes().stream().collect(Collectors.toMap(HotSpot::line, HotSpot::done));
  }

  @Test
  void aWinnerGetsTheHighestFloorUnderWhichItKeepsItsSpeed() throws IOException {
    Result result = tune("1", List.of("guarded"), List.of("right"));

    assertThat(result.source()).contains("repeat < 41;");
  }

  @Test
  void aSlowTimingOfASingleCallIsNotHeldAgainstAFloor() throws IOException {
    Result result = tune("1", List.of("guarded unevenly"), List.of("right"));

    assertThat(result.source()).contains("repeat < 61;");
  }

  @Test
  void aWrongCandidateIsCaughtThoughNothingIsPrinted() throws IOException {
    Result result = tune("1", List.of("wrong", "right"), List.of("right"));
    assertThat(reasons).singleElement().asString().startsWith("repeats.c:11:3 candidate-wrong");
    assertThat(result.verdict()).isEqualTo(Verdict.FASTER);
    assertThat(changes(result))
        .isEqualTo(Map.of(FIRST_NEST, List.of("right"), SECOND_NEST, List.of("right")));
  }

  @Test
  void progressLeavesOutAWrongCandidateAndTheHistoryHasTheCosts() throws IOException {
    Result result = tune("1", List.of("wrong", "right"), List.of());
    HotSpot spot = result.changes().getFirst();
    assertThat(result.progress()).hasSize(1);
    assertThat(result.progress().getFirst().seconds()).isBetween(0.0, result.seconds());
    assertThat(result.progress().getFirst().speedup())
        .isCloseTo(1 / (1 - spot.share() + spot.share() / spot.speedup()), within(1e-9));

    try (History history = new History(home, Host.current().key())) {
      Subject similar = new Subject(Digest.of(List.of()), "line " + FIRST_NEST);
      Experience right =
          history.experience(similar, history.winners(similar).getFirst()).getFirst();
      assertThat(right.speedup()).hasValue(spot.speedup());
      assertThat(right.cost().computeSeconds()).isPositive();
      assertThat(right.cost().compileSeconds()).isPositive();
    }
  }

  @Test
  void aReassociatingSearchHasItsOwnWinners() throws IOException {
    reassociating(List.of("rounded"), List.of());
    try (History history = new History(home, Host.current().key())) {
      Digest other = Digest.of(List.of());
      assertThat(history.winners(new Subject(other, "line 11 reassociating"))).hasSize(1);
      assertThat(history.winners(new Subject(other, "line 11"))).isEmpty();
    }
  }

  /** The program locks a file while it runs, and compilers and the optimizer try that lock. */
  @Test
  void nothingIsComputedOrCompiledWhileTheProgramRuns() throws IOException {
    Path lock = Files.createFile(home.resolve("lock"));
    Path clash = home.resolve("clash");
    String sharing = "flock --shared --nonblock %s true || touch %s".formatted(lock, clash);
    Path compiler = home.resolve("cc");
    Files.writeString(
        compiler, "#!/bin/sh\n%s\nexec flock --shared %s gcc \"$@\"\n".formatted(sharing, lock));
    assertThat(compiler.toFile().setExecutable(true)).isTrue();
    whileComputing =
        () -> {
          try {
            new ProcessBuilder("sh", "-c", sharing).start().onExit().join();
          } catch (IOException failure) {
            throw new UncheckedIOException(failure);
          }
        };
    // 6 is LOCK_EX | LOCK_NB.
    String locking = "(flock(open(\"%s\",0),6)&&creat(\"%s\",0600))".formatted(lock, clash);
    tuning.environment.put("CC", compiler.toString());
    // A sandbox would give each of them a lock of its own.
    tuning.confined = false;

    Result result = tune(locking, List.of("right", "broken", "wrong"), List.of("right"));
    assertThat(result.hotSpots()).extracting(HotSpot::tried).contains(3);
    assertThat(clash).doesNotExist();
  }

  @Test
  void theBlameFallsOnTheWrongNest() throws IOException {
    assertThat(changes(tune("1", List.of("right"), List.of("wrong")))).containsOnlyKeys(FIRST_NEST);
  }

  @Test
  void aVersionThatIsWrongOnlyUnderTheUsersFlagsGivesWay() throws IOException {
    tuning.environment.put("CFLAGS", "-O0 -fopenmp -ffast-math");

    Result result = tune("1", List.of("printing when shipped", "right"), List.of("right"));

    assertThat(reasons)
        .singleElement()
        .asString()
        .contains("(printing when shipped)", "under your own flags");
    assertThat(changes(result))
        .isEqualTo(Map.of(FIRST_NEST, List.of("right"), SECOND_NEST, List.of("right")));
    assertThat(result.conclusion().lastBits()).isEqualTo(LastBits.IDENTICAL);
  }

  @Test
  void candidatesThatFailDoNotTakeOthersWithThem() throws IOException {
    Result result = tune("1", List.of("broken", "crashing", "endless"), List.of("right"));
    assertThat(changes(result)).containsOnlyKeys(SECOND_NEST);
    assertThat(reasons)
        .hasSize(2)
        .anyMatch(
            reason -> reason.contains("candidate-not-built") && reason.contains("no_such_name"))
        .anyMatch(reason -> reason.contains("candidate-failed") && reason.contains("SIGSEGV"));
  }

  @Test
  void aVersionThatMakesTheProgramFailLaterIsFound() throws IOException {
    Result result = tune("1", List.of("derailing", "right"), List.of("right"));

    assertThat(reasons).singleElement().asString().contains("candidate-failed", "(derailing)");
    assertThat(changes(result))
        .isEqualTo(Map.of(FIRST_NEST, List.of("right"), SECOND_NEST, List.of("right")));
  }

  @Test
  void aProgramThatFailsOnlyWithProbesIsToldFromABadCandidate() {
    String dying = "(getenv(\"AFINA_NESTS\")&&(abort(),1))";

    assertThatThrownBy(() -> tune(dying, List.of("right"), List.of("right")))
        .isInstanceOfSatisfying(
            BadInput.class, failure -> assertThat(failure.id()).isEqualTo("died-with-probes"));
    assertThat(reasons).isEmpty();
  }

  @Test
  void everyHotLoopHasARemarkEvenWithoutAWinner() throws IOException {
    Result result = tune("1", List.of("slow"), List.of());

    assertThat(result.verdict()).isEqualTo(Verdict.NO_GAIN);
    assertThat(result.remarks())
        .extracting(Remark::firstLine, Remark::kind)
        .contains(tuple(FIRST_NEST, Remark.Kind.LOST), tuple(SECOND_NEST, Remark.Kind.BLOCKED));
  }

  @Test
  void aProgramThatIsNotDeterministicIsToldFromAWrongCandidate() throws IOException {
    Result result = tune("getpid()", List.of("right"), List.of("right"));
    assertThat(result.verdict()).isEqualTo(Verdict.NO_GAIN);
    assertThat(result.explanation()).contains("not deterministic", "repeats.c:11");
    assertThat(reasons).isEmpty();
  }

  @Test
  void aWinnerThatOnlyPrintsOtherwiseGivesWay() throws IOException {
    Result result = tune("1", List.of("printing", "right"), List.of());
    assertThat(reasons.getLast())
        .contains("candidate-wrong", "(printing)", "the standard output has");
    assertThat(changes(result)).isEqualTo(Map.of(FIRST_NEST, List.of("right")));
  }

  @Test
  void aReassociatedWinnerIsCheckedWithinAToleranceAndMarked() throws IOException {
    Result result = reassociating(List.of("one off", "rounded"), List.of("right"));
    assertThat(reasons)
        .singleElement()
        .asString()
        .contains("(one off)", "beyond the tolerance of 1e-8");
    assertThat(changes(result))
        .isEqualTo(Map.of(FIRST_NEST, List.of("rounded"), SECOND_NEST, List.of("right")));
    assertThat(result.changes())
        .filteredOn(HotSpot::reassociated)
        .extracting(HotSpot::line)
        .containsExactly(FIRST_NEST);
    assertThat(result.explanation()).contains("reassociated", "1e-8").doesNotContain("bit for bit");
    assertThat(result.conclusion().tolerance()).isEqualTo(1e-8);
  }

  @Test
  void withoutTheFlagThereIsNoTolerance() throws IOException {
    Result result = tune("1", List.of("rounded"), List.of("right"));
    assertThat(reasons).singleElement().asString().contains("(rounded)", "other bits");
    assertThat(changes(result)).containsOnlyKeys(SECOND_NEST);
  }

  @Test
  void anExactWinnerOutlivesWrongReassociatedOnesAndIsCheckedBitForBit() throws IOException {
    Result result = reassociating(List.of("one off", "all off", "right"), List.of("right"));
    assertThat(changes(result).get(FIRST_NEST)).containsExactly("right");
    assertThat(result.explanation()).contains("bit for bit");
    assertThat(result.conclusion().reassociated()).isFalse();
    assertThat(result.conclusion().tolerance()).isNull();
  }

  @Test
  void aCandidateThatLosesOneRunGivesWay() throws IOException {
    Files.writeString(
        folder.resolve("sizes.c"), new Resource(LoopOptimizationTest.class, "sizes.c").text());
    Files.writeString(
        folder.resolve("afina.toml"),
"""
sources = ["*.c"]
build = "gcc -O0 sizes.c -o sizes"
run = [{command = "./sizes 40000"}, {command = "./sizes 100"}]
""");
    tuning.threads = OptionalInt.empty();

    Result result =
        tune(new Target.OfProject(folder.toRealPath(), 0), List.of(), List.of("fixed", "quarter"));
    assertThat(reasons)
        .singleElement()
        .asString()
        .contains("candidate-loses-a-run", "(fixed)", "in run 2");
    assertThat(result.hotSpots()).singleElement().matches(spot -> !spot.done().contains("fixed"));
    assertThat(result.conclusion().runs())
        .extracting(RunResult::command)
        .containsExactly("./sizes 40000", "./sizes 100");
  }

  @Test
  void theOriginalIsNotRecordedBeforeTheFirstTrialNorWithoutAWinner() throws IOException {
    assertThat(tune("1", List.of("broken"), List.of()).verdict()).isEqualTo(Verdict.NO_GAIN);
    assertThat(tuning.steps)
        .contains("trying candidates")
        .noneMatch(step -> step.contains("recording"));
  }
}
