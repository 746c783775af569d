package dev.afina.tuner;

import static org.assertj.core.api.Assertions.assertThat;

import dev.afina.exec.BadInput;
import dev.afina.exec.Budget;
import dev.afina.exec.Progress;
import dev.afina.exec.process.Supervisor;
import dev.afina.exec.runner.BuildContext;
import dev.afina.exec.runner.CommandProgram;
import dev.afina.exec.runner.Program;
import dev.afina.exec.runner.ReplayRunner;
import dev.afina.exec.runner.Runner;
import dev.afina.exec.sandbox.Confinement;
import dev.afina.exec.trial.Configuration;
import dev.afina.exec.workload.Run;
import dev.afina.exec.workload.Workload;
import dev.afina.tuner.history.History;
import dev.afina.tuner.result.Verdict;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Replays recorded times against the driver, on a clock that only they advance. */
final class DriverTest {
  private static final int BUDGET_SECONDS = 120;

  @TempDir Path folder;
  private double now;
  private final List<Tuning> interim = new ArrayList<>();

  /** Adds one word to the options of a run. Two words also stand for sources. */
  private record Word(String description) implements Candidate {
    @Override
    public Configuration applyTo(Configuration base) {
      Configuration applied = base.withOptions(List.of(description));
      return description.matches("whole|part")
          ? applied.withSources(Map.of(Path.of("/a.c"), description))
          : applied;
    }

    @Override
    public Optional<Candidate> forPatch() {
      return Optional.of(description.equals("whole") ? new Word("part") : this);
    }
  }

  private record Words(String name, Stage stage, List<String> words) implements Optimization {
    @Override
    public boolean appliesTo(Program program) {
      return true;
    }

    @Override
    public Search<?> open(SearchContext context) throws IOException {
      context.baseSeconds();
      if (words.isEmpty()) {
        throw new BadInput("missing-tool", "it broke");
      }
      return RaceSearch.of(
          context, RaceSearch.Rule.FASTEST, words.stream().map(Word::new).toList());
    }
  }

  private static final class Silent implements Progress {
    @Override
    public void expect(Duration total) {}

    @Override
    public void step(String activity) {}

    @Override
    public void note(String message) {}

    @Override
    public void reason(String place, String id, String message) {}
  }

  /** The {@code times} are those of each list of words, with spaces between them. */
  private Tuning tune(Map<String, List<Double>> times, List<String> first, List<String> second)
      throws IOException {
    Budget budget = new Budget(Optional.of(Duration.ofSeconds(BUDGET_SECONDS)), () -> now);
    Runner runner =
        new ReplayRunner(
            configuration -> times.get(String.join(" ", configuration.launch().options())),
            0,
            seconds -> now += seconds);
    try (Supervisor supervisor = new Supervisor(folder);
        History history = new History(folder, "replay")) {
      BuildContext build =
          new BuildContext(
              supervisor,
              Confinement.unconfined(supervisor),
              budget,
              new Silent(),
              Map.of(),
              folder.resolve("out"));
      Program program =
          new CommandProgram(
              build,
              new Workload(
                  folder, List.of(Run.of(List.of("app"), List.of(), 0)), Optional.empty(), false));
      List<Optimization> listed =
          List.of(
              new Words("second", Optimization.Stage.LAUNCH, second),
              new Words("first", Optimization.Stage.POST_LINK, first));
      return new Driver(
              new Driver.Request(build, program, listed, false, OptionalInt.empty(), 0),
              runner,
              history)
          .run(interim::add);
    }
  }

  private static List<Double> about(double seconds) {
    return List.of(seconds, 1.02 * seconds, 0.99 * seconds);
  }

  @Test
  void theWholeStackIsTimedAgainstTheOriginal() throws IOException {
    Tuning tuning =
        tune(
            Map.of("", about(2), "a", about(1.5), "b", about(1), "b c", about(0.8)),
            List.of("a", "b"),
            List.of("c"));

    assertThat(tuning.winner().launch().options()).containsExactly("b", "c");
    assertThat(tuning.whole().samples().original()).isSubsetOf(about(2));
    assertThat(tuning.whole().samples().tuned()).isSubsetOf(about(0.8));
    assertThat(tuning.stages().getLast().conclusion().speedup().estimate()).isBetween(1.2, 1.3);
    assertThat(interim)
        .singleElement()
        .matches(soFar -> soFar.winner().launch().options().equals(List.of("b")));
    assertThat(now).isLessThan(BUDGET_SECONDS);
  }

  @Test
  void aLaterStageThatGainsNothingIsLeftOut() throws IOException {
    Tuning tuning =
        tune(Map.of("", about(2), "a", about(1), "a c", about(1.01)), List.of("a"), List.of("c"));

    assertThat(tuning.winner().launch().options()).containsExactly("a");
    assertThat(tuning.whole()).isEqualTo(tuning.stages().getFirst().conclusion());
    assertThat(now).isLessThan(BUDGET_SECONDS);
  }

  @Test
  void aLaterStageThatBreaksLeavesTheEarlierWinner() throws IOException {
    Tuning tuning = tune(Map.of("", about(2), "a", about(1)), List.of("a"), List.of());

    assertThat(tuning.whole().won()).isTrue();
    assertThat(tuning.stages().getLast().conclusion().explanation()).isEqualTo("it broke");
  }

  @Test
  void aLeaderThatWasOnlyLuckyIsNotConfirmed() throws IOException {
    List<Double> lucky =
        Stream.concat(Stream.of(0.5, 0.5), Collections.nCopies(200, 1.03).stream()).toList();
    Tuning tuning =
        tune(Map.of("", about(1), "a", lucky, "c", about(9)), List.of("a"), List.of("c"));

    assertThat(tuning.whole().verdict()).isEqualTo(Verdict.NO_GAIN);
    assertThat(tuning.whole().explanation()).contains("did not confirm");
    assertThat(tuning.winner()).isEqualTo(Configuration.ORIGINAL);
  }

  @Test
  void aLeaderThatHangsOnceInItsConfirmationIsDropped() throws IOException {
    List<Double> hanging = List.of(0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 1e6);
    Tuning tuning =
        tune(Map.of("", about(1), "a", hanging, "c", about(9)), List.of("a"), List.of("c"));

    assertThat(tuning.whole().verdict()).isEqualTo(Verdict.NO_GAIN);
    assertThat(tuning.whole().explanation()).contains("did not end in time");
  }

  @Test
  void aFirstStageThatBreaksAfterTheOriginalHasRunLeavesTheNext() throws IOException {
    assertThat(tune(Map.of("", about(2), "c", about(1)), List.of(), List.of("c")).whole().won())
        .isTrue();
  }

  @ParameterizedTest
  @ValueSource(doubles = {0.1, 1, 4, 9, 20, 50})
  void theBudgetHoldsHoweverSlowTheProgram(double seconds) throws IOException {
    Tuning tuning =
        tune(
            Map.of(
                "",
                about(seconds),
                "a",
                about(seconds / 3),
                "c",
                about(seconds / 2),
                "a c",
                about(seconds / 6)),
            List.of("a"),
            List.of("c"));

    assertThat(now).isLessThan(BUDGET_SECONDS);
    assertThat(tuning.whole().won()).as("%s", tuning).isEqualTo(seconds < 50);
  }

  @ParameterizedTest
  @ValueSource(doubles = {1.5, 2.1})
  void aPatchThatIsLessThanTheWinnerMustWinByItself(double seconds) throws IOException {
    Tuning tuning =
        tune(
            Map.of("", about(2), "whole", about(1), "part", about(seconds)),
            List.of("whole"),
            List.of());

    assertThat(tuning.winner().sources()).containsValue("whole");
    assertThat(tuning.patched()).isEqualTo(seconds < 2 ? Map.of("/a.c", "part") : Map.of());
    assertThat(now).isLessThan(BUDGET_SECONDS);
  }
}
