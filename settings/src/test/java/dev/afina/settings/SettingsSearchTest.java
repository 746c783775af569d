package dev.afina.settings;

import static org.assertj.core.api.Assertions.assertThat;

import dev.afina.exec.Budget;
import dev.afina.exec.Progress;
import dev.afina.exec.compiler.Compiler;
import dev.afina.exec.process.Supervisor;
import dev.afina.exec.runner.BuildContext;
import dev.afina.exec.runner.CommandProgram;
import dev.afina.exec.runner.Program;
import dev.afina.exec.runner.ReplayRunner;
import dev.afina.exec.runner.Runner;
import dev.afina.exec.sandbox.Confinement;
import dev.afina.exec.trial.Configuration;
import dev.afina.exec.trial.Pgo;
import dev.afina.exec.trial.SourceKind;
import dev.afina.exec.workload.Run;
import dev.afina.exec.workload.Workload;
import dev.afina.tuner.Candidate;
import dev.afina.tuner.Driver;
import dev.afina.tuner.Optimization;
import dev.afina.tuner.RaceSearch;
import dev.afina.tuner.Search;
import dev.afina.tuner.SearchContext;
import dev.afina.tuner.Tuning;
import dev.afina.tuner.history.History;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Random;
import java.util.function.DoubleSupplier;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Whole tunings on replayed times, whose noise is partly a drift. */
final class SettingsSearchTest implements Optimization, Trainer, Progress {
  @TempDir Path folder;
  private Supervisor supervisor;
  private History history;
  private Facts facts = Builds.ofC("-O3 -march=native");
  private double runSeconds = 2;
  private double buildSeconds = 3;
  private double budgetSeconds = 150;
  private double noise = 0.025;
  private DoubleSupplier slowdown = () -> 1;
  private List<Optimization> before = List.of();
  private double now;
  private double drift;
  private int folders;

  @BeforeEach
  void begin() throws IOException {
    supervisor = new Supervisor(folder);
    history = new History(folder, "replay");
  }

  @AfterEach
  void end() throws IOException {
    history.close();
    supervisor.close();
  }

  private Tuning tune(int seed, ToDoubleFunction<Configuration> speedup) throws IOException {
    now = 0;
    Random random = new Random(seed);
    Budget budget = new Budget(Optional.of(Duration.ofSeconds((long) budgetSeconds)), () -> now);
    Runner runner =
        new ReplayRunner(
            configuration -> {
              drift = 0.9 * drift + 0.44 * noise * random.nextGaussian();
              return List.of(
                  runSeconds
                      * slowdown.getAsDouble()
                      / speedup.applyAsDouble(configuration)
                      * Math.exp(drift + noise * random.nextGaussian()));
            },
            buildSeconds,
            seconds -> now += seconds);
    BuildContext build =
        new BuildContext(
            supervisor,
            Confinement.unconfined(supervisor),
            budget,
            this,
            Map.of(),
            folder.resolve("out"));
    Program program =
        new CommandProgram(
            build,
            new Workload(
                folder,
                List.of(Run.of(List.of("app" + seed), List.of(), 0)),
                Optional.empty(),
                false));
    Tuning tuning =
        new Driver(
                new Driver.Request(
                    build,
                    program,
                    Stream.concat(before.stream(), Stream.of(this)).toList(),
                    false,
                    OptionalInt.empty(),
                    buildSeconds),
                runner,
                history)
            .run(_ -> {});

    assertThat(now).isLessThan(budgetSeconds);
    return tuning;
  }

  private static boolean keepsMemory(Configuration configuration) {
    return configuration.launch().environment().containsKey("MALLOC_TRIM_THRESHOLD_");
  }

  private static boolean hasFlag(Configuration configuration, String start) {
    return configuration.compile().flagsFor(SourceKind.C).stream()
        .anyMatch(flag -> flag.startsWith(start));
  }

  private static boolean isGuided(Configuration configuration) {
    return configuration.compile().pgo() != null
        && configuration.compile().pgo().phase() == Pgo.Phase.USE;
  }

  /** The geometric mean of the true speed-ups of the winners of some tunings. */
  private double found(ToDoubleFunction<Configuration> speedup) throws IOException {
    double sum = 0;
    for (int seed = 0; seed < 30; seed++) {
      sum += Math.log(speedup.applyAsDouble(tune(seed, speedup).winner()));
    }

    return Math.exp(sum / 30);
  }

  @Test
  void withNothingToGainFewTuningsEndInFaster() throws IOException {
    int wins = 0;
    for (int seed = 0; seed < 100; seed++) {
      wins += tune(seed, _ -> 1).whole().won() ? 1 : 0;
    }

    assertThat(wins).isLessThanOrEqualTo(5);
  }

  @Test
  void whatDoesNotPayIsDropped() throws IOException {
    int alone = 0;
    for (int seed = 0; seed < 10; seed++) {
      Configuration winner = tune(seed, each -> keepsMemory(each) ? 1.4 : 1).winner();
      assertThat(keepsMemory(winner)).isTrue();
      alone +=
          winner.compile().equals(Configuration.ORIGINAL.compile())
                  && winner.launch().environment().size() == 2
              ? 1
              : 0;
    }

    assertThat(alone).isGreaterThanOrEqualTo(7);
  }

  @Test
  void aColdFirstRunFlattersNoSetting() throws IOException {
    int kept = 0;
    for (int seed = 0; seed < 10; seed++) {
      Configuration winner =
          tune(seed, each -> now == 0 ? 0.65 : each.compile().compilers().isEmpty() ? 1 : 1.25)
              .winner();
      assertThat(winner.compile().compilers()).isNotEmpty();
      kept += winner.launch().environment().isEmpty() ? 0 : 1;
    }

    assertThat(kept).isLessThanOrEqualTo(2);
  }

  @Test
  void anotherCompilerIsStackedWithMalloc() throws IOException {
    assertThat(
            found(each ->
                (keepsMemory(each) ? 1.15 : 1) * (each.compile().compilers().isEmpty() ? 1 : 1.25)))
        .isGreaterThan(1.4);
  }

  @Test
  void ltoIsFoundWhereItPaysOnlyWithPgo() throws IOException {
    facts = Builds.ofC("-O2");
    assertThat(found(each -> !isGuided(each) ? 1 : hasFlag(each, "-flto") ? 1.3 : 1.2))
        .isGreaterThan(1.27);
  }

  /** One new text for one file. */
  private record Rewrite(String name, Stage stage, String description)
      implements Optimization, Candidate {
    @Override
    public boolean appliesTo(Program program) {
      return true;
    }

    @Override
    public Search<?> open(SearchContext context) throws IOException {
      return RaceSearch.of(context, RaceSearch.Rule.FASTEST, List.of(this));
    }

    @Override
    public Configuration applyTo(Configuration base) {
      return base.withSources(Map.of(Path.of("/a.c"), "new"));
    }
  }

  @Test
  void settingsDisplaceLoopsThatStandInTheirWay() throws IOException {
    facts = Builds.afterLoops(facts, 1.12);
    before = List.of(new Rewrite("loops", Stage.SOURCE, "rewritten"));
    budgetSeconds = 400;
    ToDoubleFunction<Configuration> speedup =
        each -> !each.sources().isEmpty() ? 1.12 : hasFlag(each, "-flto") ? 1.4 : 1;

    assertThat(found(speedup)).isGreaterThan(1.35);
    assertThat(tune(0, speedup).stages().getFirst().conclusion().explanation())
        .contains("faster with your own sources");
    assertThat(
            found(
                each -> (each.sources().isEmpty() ? 1 : 1.12) * (hasFlag(each, "-flto") ? 1.2 : 1)))
        .isGreaterThan(1.3);
  }

  @Test
  void longBuildsLeaveRoomForPgo() throws IOException {
    buildSeconds = 66;
    budgetSeconds = 450;
    assertThat(found(each -> !isGuided(each) ? 1 : hasFlag(each, "-flto") ? 1.3 : 1.2))
        .isGreaterThan(1.27);
  }

  @Test
  void smallGainsAddUp() throws IOException {
    noise = 0.02;
    assertThat(
            found(each ->
                (isGuided(each) ? 1.06 : 1)
                    * (hasFlag(each, "-flto") ? 1.04 : 1)
                    * (keepsMemory(each) ? 1.04 : 1)))
        .isGreaterThan(1.11);
  }

  @Test
  void runsThatANeighbourSlowsDoNotHideAGain() throws IOException {
    Random neighbour = new Random(1);
    slowdown = () -> neighbour.nextInt(5) == 0 ? 1.2 + 0.6 * neighbour.nextDouble() : 1;
    budgetSeconds = 250;
    assertThat(found(each -> (isGuided(each) ? 1.2 : 1) * (keepsMemory(each) ? 1.1 : 1)))
        .isGreaterThan(1.24);
  }

  @Test
  void aSettingThatHangsCostsOnlyItself() throws IOException {
    assertThat(found(each -> hasFlag(each, "-flto") ? 1e-6 : isGuided(each) ? 1.3 : 1))
        .isGreaterThan(1.25);
  }

  @Test
  void fiveRunsAreEnoughForAClearGain() throws IOException {
    runSeconds = 600;
    budgetSeconds = 5 * runSeconds;
    noise = 0.01;
    assertThat(found(each -> keepsMemory(each) ? 1.8 : 1)).isGreaterThan(1.65);
  }

  @Test
  void aBudgetThatIsTooSmallIsRefusedWithOneThatWouldDo() throws IOException {
    runSeconds = 600;
    budgetSeconds = 2.5 * runSeconds;
    noise = 0.01;
    String refusal = tune(0, each -> keepsMemory(each) ? 1.8 : 1).whole().explanation();

    assertThat(now).isLessThan(1.1 * runSeconds);
    budgetSeconds = Double.parseDouble(refusal.replaceAll(".*--budget of (\\d+) s.*", "$1"));
    assertThat(tune(1, each -> keepsMemory(each) ? 1.8 : 1).whole().won()).isTrue();
  }

  @Override
  public String name() {
    return "settings";
  }

  @Override
  public Stage stage() {
    return Stage.COMPILE;
  }

  @Override
  public boolean appliesTo(Program program) {
    return true;
  }

  @Override
  public Search<?> open(SearchContext context) throws IOException {
    return new SettingsSearch(context, facts, this);
  }

  @Override
  public String newFolder() {
    return "counts-" + folders++;
  }

  @Override
  public Optional<String> finish(Pgo training, Compiler compiler) {
    return Optional.empty();
  }

  @Override
  public void expect(Duration total) {}

  @Override
  public void step(String activity) {}

  @Override
  public void note(String message) {}

  @Override
  public void reason(String place, String id, String message) {}
}
