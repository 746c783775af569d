package dev.afina.exec.trial;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.afina.exec.process.Ending;
import dev.afina.exec.process.Supervisor;
import dev.afina.exec.sandbox.Inputs;
import dev.afina.exec.sandbox.WorkTree;
import dev.afina.exec.workload.Run;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

final class LocalExecutorTest {
  @TempDir Path user;
  @TempDir Path temporary;

  private Trial trial(Run... runs) throws IOException {
    Inputs inputs = new Inputs(_ -> false);
    inputs.addAll(user);
    return new Trial(
        inputs.snapshot(), user.toString(), List.of(runs), Map.of("WORD", "set"), 60, true);
  }

  private void runTwice(Trial trial, Consumer<Outcome> inspection) throws IOException {
    try (Supervisor supervisor = new Supervisor(temporary)) {
      Executor executor = new LocalExecutor(supervisor, new WorkTree(supervisor.scratch()));
      inspection.accept(executor.run(trial));
      inspection.accept(executor.run(trial));
    }
  }

  @Test
  void eachTrialStartsFromTheSameInputsAndLeavesTheUsersAlone() throws IOException {
    Files.writeString(user.resolve("input"), "1\n");
    Files.writeString(user.resolve("result"), "stale\n");
    Files.createSymbolicLink(user.resolve("link"), user.resolve("input"));
    Files.createSymbolicLink(user.resolve("loop"), user);
    String line =
        "ls; cat input link; echo 2 >input; echo 3 >>link; mkdir made; echo $WORD >>result";
    runTwice(
        trial(new Run(line, ".", Map.of(), List.of("result"), List.of())),
        outcome -> {
          assertThat(Path.of(outcome.outputs().get(0).file())).hasContent("input\nlink\n1\n1");
          assertThat(Path.of(outcome.outputs().get(1).file())).hasContent("set");
        });
    assertThat(user.resolve("input")).hasContent("1");
    assertThat(user.resolve("result")).hasContent("stale");
    assertThat(user.resolve("made")).doesNotExist();
  }

  @Test
  void eachRunHasItsOwnRecordsAndMayDecideTheTrial() throws IOException {
    Run recording = Run.of("touch $AFINA_RECORDS/one");
    Run deciding = Run.of("cd $AFINA_RECORDS && touch one two decided");
    runTwice(
        trial(recording, deciding, recording),
        outcome -> {
          assertThat(outcome.records()).extracting(List::size).containsExactly(1, 2);
          assertThat(outcome.runSeconds()).hasSize(2);
        });
  }

  @Test
  void runsGoOnAfterAStatusButNotAfterASignal() throws IOException {
    Trial trial = trial(Run.of("exit 3"), Run.of("kill -ABRT $$"), Run.of("true"));
    runTwice(
        trial,
        outcome -> assertThat(outcome.endings()).containsExactly(Ending.of(3), Ending.of(134)));
  }

  @Test
  void aTrialSurvivesBeingSent() throws IOException {
    Files.writeString(user.resolve("input"), "");
    Trial trial = trial(Run.of("true"));
    ObjectMapper mapper = new ObjectMapper();
    assertThat(mapper.readValue(mapper.writeValueAsString(trial), Trial.class)).isEqualTo(trial);
  }

  @Test
  void aHugeFolderIsNotCopiedWhole() throws IOException {
    try (RandomAccessFile huge = new RandomAccessFile(user.resolve("huge").toFile(), "rw")) {
      huge.setLength(1L << 30);
    }
    Files.writeString(user.resolve("small"), "");
    Inputs inputs = new Inputs(_ -> false);
    assertThat(inputs.addNearby(user)).isFalse();
    assertThat(inputs.snapshot().files()).containsOnlyKeys(WorkTree.nameOf(user.resolve("small")));
  }

  @Test
  void ranksNeverShareACore() {
    assertThat(Threading.of(OptionalInt.of(8), 2, 4).threads()).isEqualTo(2);
    assertThat(Threading.of(OptionalInt.empty(), 8, 4).threads()).isEqualTo(1);
    assertThat(Threading.of(OptionalInt.empty(), 2, 4).bound())
        .containsEntry("OMP_PROC_BIND", "false");
    assertThat(Threading.of(OptionalInt.empty(), 1, 4).bound())
        .containsEntry("OMP_PROC_BIND", "spread");
  }
}
