package dev.afina.exec.runner;

import static dev.afina.exec.trial.Configuration.ORIGINAL;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.afina.exec.Budget;
import dev.afina.exec.Notes;
import dev.afina.exec.process.Command;
import dev.afina.exec.process.Ending;
import dev.afina.exec.process.Supervisor;
import dev.afina.exec.sandbox.Confinement;
import dev.afina.exec.trial.Configuration;
import dev.afina.exec.trial.Outcome;
import dev.afina.exec.trial.Output;
import dev.afina.exec.trial.Trial;
import dev.afina.exec.workload.Run;
import dev.afina.exec.workload.Service;
import dev.afina.exec.workload.Workload;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** In the best sandbox of this machine, and in a plain copy, which has other paths. */
@ParameterizedClass
@ValueSource(booleans = {true, false})
@Tag("slow")
final class LocalRunnerTest {
  private final boolean confined;
  private Path top;
  private Path user;
  private Supervisor supervisor;
  private Path input = Command.NO_INPUT;

  LocalRunnerTest(boolean confined) {
    this.confined = confined;
  }

  @BeforeEach
  void open(@TempDir Path temporary) throws IOException {
    top = temporary.toRealPath();
    user = Files.createDirectory(top.resolve("my work"));
    supervisor = new Supervisor(top);
  }

  @AfterEach
  void close() throws IOException {
    supervisor.close();
  }

  private Runner runner(Optional<Path> executable, Run... runs) throws IOException {
    BuildContext context =
        new BuildContext(
            supervisor,
            confined
                ? Confinement.best(supervisor, System.getenv())
                : Confinement.unconfined(supervisor),
            Budget.startingNow(Optional.empty()),
            new Notes(),
            System.getenv(),
            Files.createDirectories(user.resolve("afina-out")));
    Workload workload = new Workload(user, List.of(runs), executable, false);
    return new LocalRunner(context, new CommandProgram(context, workload), input);
  }

  private Runner runner(Run... runs) throws IOException {
    return runner(Optional.empty(), runs);
  }

  private static Run run(String line, String... outputs) {
    return new Run(line, ".", Map.of(), List.of(outputs), List.of(), 0);
  }

  private static Outcome outcome(Runner runner, Configuration configuration) throws IOException {
    return runner.run(new Trial(configuration, 60, true, false));
  }

  private static List<String> described(Outcome outcome) throws IOException {
    List<String> lines = new ArrayList<>();
    for (Output output : outcome.outputs()) {
      String text = output.exists() ? Files.readString(Path.of(output.file())).strip() : "none";
      lines.add(output.run() + " " + output.name() + ": " + text);
    }
    return lines;
  }

  private static String printed(Runner runner, Configuration configuration) throws IOException {
    Outcome outcome = outcome(runner, configuration);
    assertThat(outcome.ending()).as(outcome.errors()).isEqualTo(Ending.SUCCESS);
    return Files.readString(Path.of(outcome.outputs().getFirst().file())).strip();
  }

  private static Path script(Path file, String body) throws IOException {
    Files.createDirectories(file.resolveSibling(""));
    Files.writeString(file, "#!/bin/sh\n" + body + "\n");
    return Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rwxr-xr-x"));
  }

  @Test
  void trialsThatRunTogetherHaveOutcomesOfTheirOwn() throws IOException {
    Runner runner = runner(run("echo $WORD >result; sleep 0.05; cat result"));
    List<String> words = IntStream.range(0, 4).mapToObj(index -> "word" + index).toList();
    List<Outcome> outcomes =
        runner.runTogether(
            words.stream()
                .map(word -> ORIGINAL.withEnvironment(Map.of("WORD", word)))
                .map(configuration -> new Trial(configuration, 60, true, false))
                .toList());
    for (int index = 0; index < words.size(); index++) {
      assertThat(described(outcomes.get(index)))
          .containsExactly("0 the standard output: word" + index, "0 result: word" + index);
    }
  }

  @Test
  void eachTrialStartsFromTheSameInputsAndListsAllThatItChanged() throws IOException {
    Files.writeString(user.resolve("input"), "1\n");
    Files.writeString(user.resolve("old"), "old\n");
    Files.writeString(user.resolve("result"), "stale\n");
    Runner runner =
        runner(
            run(
                "cat input; echo 2 >>input; rm old; mkdir a; echo $WORD >>result; ln -s ../input"
                    + " a/link",
                "result",
                "absent"),
            run("cat a/link; echo 3 >input; echo warning >&2"));
    for (int trial = 0; trial < 2; trial++) {
      Outcome outcome = outcome(runner, ORIGINAL.withEnvironment(Map.of("WORD", "set")));
      assertThat(described(outcome))
          .containsExactly(
              "0 the standard output: 1",
              "0 a/link: a link to ../input",
              "0 absent: none",
              "0 input: 1\n2",
              "0 old: none",
              "0 result: set",
              "1 the standard output: 1\n2",
              "1 input: 3");
      assertThat(Path.of(outcome.logs().getLast())).hasContent("warning");
      outcome.discardOutputs();
    }
    assertThat(user.resolve("input")).hasContent("1");
    assertThat(user.resolve("old")).hasContent("old");
    assertThat(user.resolve("result")).hasContent("stale");
    assertThat(user.resolve("a")).doesNotExist();
  }

  @Test
  void aFileThatAnArgumentNamesElsewhereIsNotChanged() throws IOException {
    Path log = Files.writeString(Files.createDirectory(top.resolve("data")).resolve("log"), "1\n");
    assertThat(described(outcome(runner(run("echo 2 | tee -a " + log)), ORIGINAL)))
        .containsExactly("0 the standard output: 2", "0 " + log + ": 1\n2");
    assertThat(log).hasContent("1");
  }

  @Test
  void whatIsNotKeptIsFreed() throws IOException {
    Runner runner = runner(run("yes | head -c 54321 | tee big"));
    assertThat(runner.run(new Trial(ORIGINAL, 60, false, false)).outputs()).isEmpty();
    try (Stream<Path> files =
        Files.find(supervisor.scratch(), 3, (_, file) -> file.size() == 54321)) {
      assertThat(files).isEmpty();
    }
  }

  @Test
  void everyRunReadsTheInput() throws IOException {
    input = Files.writeString(top.resolve("typed"), "42\n");
    assertThat(described(outcome(runner(run("cat"), run("cat")), ORIGINAL)))
        .containsExactly("0 the standard output: 42", "1 the standard output: 42");
  }

  @Test
  void eachRunHasItsOwnRecordsAndMayDecideTheTrial() throws IOException {
    Run recording = run("touch $AFINA_RECORDS/one");
    Run deciding = run("cd $AFINA_RECORDS && touch one two decided");
    Outcome outcome = outcome(runner(recording, deciding, recording), ORIGINAL);
    assertThat(outcome.records()).extracting(List::size).containsExactly(1, 2);
    assertThat(outcome.runSeconds()).hasSize(2);
  }

  @Test
  void runsGoOnAfterAStatusButNotAfterASignal() throws IOException {
    Run named = Run.of(List.of("sh", "-c", "exit 130"), List.of(), 130);
    Runner runner = runner(run("exit 3"), named, run("kill -ABRT $$"), run("true"));
    assertThat(outcome(runner, ORIGINAL).endings())
        .containsExactly(Ending.of(3), new Ending(Ending.Kind.EXITED, 130), Ending.of(134));
  }

  @Test
  void theErrorsAreThoseOfTheRunThatFailed() throws IOException {
    Run good = Run.of(List.of("sh", "-c", "echo fine >&2; exit 3"), List.of(), 3);
    assertThat(outcome(runner(run("echo broken >&2; exit 1"), good), ORIGINAL).errors())
        .isEqualTo("broken");
  }

  @Test
  void aMissingFolderAndAnOutputThatIsOneAreNamed() throws IOException {
    Files.createDirectory(user.resolve("results"));
    Run lost = new Run("true", "made", Map.of(), List.of(), List.of(), 0);
    assertThatThrownBy(() -> outcome(runner(lost), ORIGINAL))
        .hasMessageContaining("no folder made");
    assertThat(outcome(runner(run("mkdir made"), lost), ORIGINAL).endings())
        .containsExactly(Ending.SUCCESS, Ending.SUCCESS);
    assertThatThrownBy(() -> outcome(runner(run("true", "results")), ORIGINAL))
        .hasMessageContaining("results is a folder");
  }

  @Test
  void optionsFollowTheFirstWordAndAfinasFoldersAreReallyWritten() throws IOException {
    Runner runner = runner(run("touch plain"));
    Path shared = runner.newFolder("test").resolve("one");
    Configuration touching = ORIGINAL.withOptions(List.of(shared.toString()));
    assertThat(outcome(runner, touching).outputs())
        .extracting(Output::name)
        .containsExactly(Output.STANDARD, "plain");
    assertThat(shared).exists();
  }

  @ParameterizedTest
  @ValueSource(strings = {"../app/bin/tool", "TOP/app/bin/tool", "./link", "TOP/link", "tool"})
  void aReplacementStandsInTheExecutablesPlaceByWhateverNameItIsStarted(String word)
      throws IOException {
    String beside = " $(cat \"$(dirname \"$(readlink -f \"$0\")\")/../lib/data\")";
    Path tool = script(top.resolve("app/bin/tool"), "echo old" + beside);
    Files.writeString(Files.createDirectory(top.resolve("app/lib")).resolve("data"), "data");
    Files.createSymbolicLink(user.resolve("link"), tool);
    Files.createSymbolicLink(top.resolve("link"), tool);
    Map<String, String> path = Map.of("PATH", tool.getParent() + ":/usr/bin:/bin");
    Runner runner =
        runner(
            Optional.of(tool),
            new Run(
                "exec " + word.replace("TOP", top.toString()), ".", path, List.of(), List.of(), 0));
    script(tool, "echo edited meanwhile");
    Path copy = runner.executableOf(ORIGINAL);
    assertThat(copy).hasFileName("tool").content().contains("echo old");
    Path other = Files.writeString(copy.resolveSibling("other"), "#!/bin/sh\necho new" + beside);
    assertThat(printed(runner, ORIGINAL.withExecutable(other))).isEqualTo("new data");
    assertThat(printed(runner, ORIGINAL)).isEqualTo("old data");
  }

  @Test
  void anExecutableIsTriedWhereItWillShip() throws IOException {
    Path tool = script(user.resolve("tool"), "echo old");
    script(user.resolve("driver"), "./tool");
    Runner runner = runner(Optional.of(tool), run("./tool && ./driver"));
    Path other = script(runner.newFolder("test").resolve("other"), "echo \"new $0\"");
    Path shipped = user.resolve("afina-out/bin/tool");
    assertThat(printed(runner, ORIGINAL.withExecutable(other).startedAt(shipped)))
        .matches("new /.*my work/afina-out/bin/tool\nnew ./tool");
    assertThat(shipped).doesNotExist();
    assertThat(tool).content().contains("old");
  }

  @Test
  void aReplacementIsLinkedUnlessItNeedsAnotherMode() throws IOException {
    Runner runner = runner(Optional.of(script(user.resolve("tool"), "echo old")), run("./tool"));
    Path linked = script(runner.newFolder("test").resolve("linked"), "echo linked");
    assertThat(printed(runner, ORIGINAL.withExecutable(linked))).isEqualTo("linked");
    assertThat((int) Files.getAttribute(linked, "unix:nlink")).isGreaterThan(1);

    Path copied = Files.writeString(linked.resolveSibling("copied"), "#!/bin/sh\necho copied");
    assertThat(printed(runner, ORIGINAL.withExecutable(copied))).isEqualTo("copied");
    assertThat(Files.isExecutable(copied)).isFalse();
  }

  @Test
  void aProgramOfTheSystemCanBeReplacedToo() throws IOException {
    Runner runner = runner(Optional.of(Path.of("/usr/bin/tac").toRealPath()), run("tac"));
    Path other = script(runner.newFolder("test").resolve("other"), "echo new");
    assertThat(printed(runner, ORIGINAL.withExecutable(other))).isEqualTo("new");
  }

  @Test
  void aClassPathIsSeenWhole() throws IOException {
    Path classes = Files.createDirectories(top.resolve("classes/deep"));
    for (int index = 0; index < 1100; index++) {
      Files.createFile(classes.resolve(index + ".class"));
    }
    script(user.resolve("java"), "ls ${2#*:}/deep | wc -l");
    assertThat(printed(runner(run("./java -cp a.jar:../classes Main")), ORIGINAL))
        .isEqualTo("1100");
  }

  private static Run service(String server, String load, Service.Goal goal, String figure) {
    return new Run(
        server,
        ".",
        Map.of(),
        List.of(),
        List.of(),
        0,
        new Service("test -e up", load, goal, 2, figure));
  }

  @Test
  void aServerIsLoadedOnceItIsReadyAndAloneGetsTheCandidatesEnvironment() throws IOException {
    Run run =
        service(
            "trap 'echo stopped >&2; exit' TERM; echo noise; echo \"$TUNED\" >new; mv new up; sleep"
                + " 60 & wait",
            "echo \"$(cat up) ${TUNED-unset}\" >>log; cat log; echo '99% 2.5ms'",
            Service.Goal.P99,
            "99% (\\S+)");

    Outcome outcome = outcome(runner(run), ORIGINAL.withEnvironment(Map.of("TUNED", "yes")));

    assertThat(described(outcome))
        .singleElement()
        .asString()
        .endsWith(": " + "yes unset\n".repeat(3) + "99% 2.5ms");
    assertThat(outcome.errors()).contains("noise", "stopped");
    assertThat(outcome.ending()).isEqualTo(Ending.SUCCESS);
    assertThat(outcome.score()).isEqualTo(0.0025);
  }

  @Test
  void aServiceThatGivesNoFigureSaysWhy() throws IOException {
    String serves = "touch up; sleep 60";
    assertThat(failureOf(service("exit 0", "true", Service.Goal.STARTUP, "")))
        .contains("ended with status 0 before it was ready");
    assertThat(failureOf(service(serves, "echo rate: none", Service.Goal.THROUGHPUT, "rate: (.*)")))
        .contains("printed no number");
    Files.createFile(user.resolve("up"));
    assertThat(failureOf(service(serves, "true", Service.Goal.STARTUP, "")))
        .contains("is another one running?");
  }

  private String failureOf(Run run) throws IOException {
    Outcome outcome = outcome(runner(run), ORIGINAL);
    assertThat(outcome.ending().succeeded()).isFalse();
    return outcome.errors();
  }
}
