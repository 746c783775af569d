package dev.afina.loops.search;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.afina.build.FileSet;
import dev.afina.exec.Digest;
import dev.afina.exec.Host;
import dev.afina.exec.Progress;
import dev.afina.exec.Resource;
import dev.afina.exec.workload.Project;
import dev.afina.exec.workload.Run;
import dev.afina.tuner.history.Experience;
import dev.afina.tuner.history.History;
import dev.afina.tuner.history.Subject;
import dev.afina.tuner.result.RunResult;
import dev.afina.tuner.result.Verdict;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Isolated;

/** Runs the whole cycle with real compilers, on candidates that are good or bad on purpose. */
@Isolated
final class TunerTest {
  private static final int FIRST_NEST = 11;
  private static final int SECOND_NEST = 14;

  @TempDir Path folder;
  @TempDir Path home;
  private final List<String> reasons = new ArrayList<>();
  private final List<String> steps = new ArrayList<>();
  private Runnable whileComputing = () -> {};

  private final class Listener implements Progress {
    @Override
    public void expect(Duration total) {}

    @Override
    public void step(String activity) {
      steps.add(activity);
    }

    @Override
    public void note(String message) {}

    @Override
    public void reason(String place, String id, String message) {
      reasons.add(place + " " + id + " " + message);
    }
  }

  private Result tune(String seed, List<String> first, List<String> second) throws IOException {
    return tune(request(seed), first, second);
  }

  private TuneRequest request(String seed) throws IOException {
    return request(seed, "gcc");
  }

  private TuneRequest request(String seed, String compiler) throws IOException {
    Files.writeString(
        folder.resolve("repeats.c"), new Resource(TunerTest.class, "repeats.c").text());
    FileSet files =
        new FileSet(
            folder,
            List.of(Path.of("repeats.c")),
            List.of("-DSEED=" + seed, "-DSTATUS=3"),
            List.of(),
            List.of());
    Map<String, String> environment =
        Map.of("AFINA_HOME", home.toString(), "CC", compiler, "CFLAGS", "-O0 -fopenmp");
    return new TuneRequest(
        new TuneRequest.OfFiles(files),
        folder,
        folder.resolve("out"),
        Optional.empty(),
        OptionalInt.of(2),
        environment);
  }

  private Result tune(TuneRequest request, List<String> first, List<String> second)
      throws IOException {
    return new Tuner(
            (nest, limit) ->
                ScriptedOptimizer.offering(
                    nest,
                    limit,
                    nest.origin().line() == FIRST_NEST ? first : second,
                    whileComputing),
            new Listener())
        .tune(request);
  }

  private static Map<Integer, List<String>> changes(Result result) {
    return result.changes().stream().collect(Collectors.toMap(HotSpot::line, HotSpot::done));
  }

  @Test
  void aWinnerGetsTheHighestFloorUnderWhichItKeepsItsSpeed() throws IOException {
    tune("1", List.of("guarded"), List.of("right"));

    assertThat(folder.resolve("out/src/repeats.c")).content().contains("repeat < 41;");
  }

  @Test
  void aSlowTimingOfASingleCallIsNotHeldAgainstAFloor() throws IOException {
    tune("1", List.of("guarded unevenly"), List.of("right"));

    assertThat(folder.resolve("out/src/repeats.c")).content().contains("repeat < 61;");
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
    tune(request("1").reassociating(), List.of("rounded"), List.of());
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
    TuneRequest request = request(locking, compiler.toString());

    Result result = tune(request, List.of("right", "broken", "wrong"), List.of("right"));
    assertThat(result.hotSpots()).extracting(HotSpot::tried).contains(3);
    assertThat(clash).doesNotExist();
  }

  @Test
  void theBlameFallsOnTheWrongNestAndAStaleWinnerGoes() throws IOException {
    assertThat(changes(tune("1", List.of("right"), List.of("wrong")))).containsOnlyKeys(FIRST_NEST);
    assertThat(folder.resolve("out/afina.patch")).exists();

    Files.delete(home.resolve("history.sqlite"));
    assertThat(tune("1", List.of("wrong"), List.of()).verdict()).isEqualTo(Verdict.NO_GAIN);
    assertThat(folder.resolve("out").toFile().list()).isEmpty();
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
    Result result =
        tune(request("1").reassociating(), List.of("one off", "rounded"), List.of("right"));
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
    assertThat(result.tolerance()).isEqualTo(1e-8);
  }

  @Test
  void withoutTheFlagThereIsNoTolerance() throws IOException {
    Result result = tune("1", List.of("rounded"), List.of("right"));
    assertThat(reasons).singleElement().asString().contains("(rounded)", "other bits");
    assertThat(changes(result)).containsOnlyKeys(SECOND_NEST);
  }

  @Test
  void anExactWinnerOutlivesWrongReassociatedOnesAndIsCheckedBitForBit() throws IOException {
    Result result =
        tune(
            request("1").reassociating(), List.of("one off", "all off", "right"), List.of("right"));
    assertThat(changes(result).get(FIRST_NEST)).containsExactly("right");
    assertThat(result.explanation()).contains("bit for bit");
    assertThat(result.reassociated()).isFalse();
    assertThat(result.tolerance()).isNull();
  }

  @Test
  void aCandidateThatLosesOneRunGivesWay() throws IOException {
    Files.writeString(folder.resolve("sizes.c"), new Resource(TunerTest.class, "sizes.c").text());
    Project project =
        new Project(
            folder,
            List.of("*.c"),
            "gcc -O0 sizes.c -o sizes",
            Optional.empty(),
            OptionalInt.empty(),
            false,
            List.of(Run.of("./sizes 40000"), Run.of("./sizes 100")));
    TuneRequest request =
        new TuneRequest(
            new TuneRequest.OfProject(project),
            folder,
            folder.resolve("out"),
            Optional.empty(),
            OptionalInt.empty(),
            Map.of("AFINA_HOME", home.toString(), "PATH", System.getenv("PATH")));
    Result result = tune(request, List.of(), List.of("fixed", "quarter"));
    assertThat(reasons)
        .singleElement()
        .asString()
        .contains("candidate-loses-a-run", "(fixed)", "in run 2");
    assertThat(result.hotSpots()).singleElement().matches(spot -> !spot.done().contains("fixed"));
    assertThat(result.runs())
        .extracting(RunResult::command)
        .containsExactly("./sizes 40000", "./sizes 100");
  }

  @Test
  void theOriginalIsNotRecordedBeforeTheFirstHeatNorWithoutAWinner() throws IOException {
    assertThat(tune("1", List.of("broken"), List.of()).verdict()).isEqualTo(Verdict.NO_GAIN);
    assertThat(steps).contains("trying candidates").noneMatch(step -> step.contains("recording"));
  }
}
