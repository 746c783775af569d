package dev.afina.build;

import static org.assertj.core.api.Assertions.assertThat;

import dev.afina.exec.Budget;
import dev.afina.exec.Progress;
import dev.afina.exec.process.Command;
import dev.afina.exec.process.Completion;
import dev.afina.exec.process.Ending;
import dev.afina.exec.process.Shell;
import dev.afina.exec.process.Supervisor;
import dev.afina.exec.runner.BuildContext;
import dev.afina.exec.runner.LocalRunner;
import dev.afina.exec.runner.Program;
import dev.afina.exec.sandbox.Confinement;
import dev.afina.exec.trial.Build;
import dev.afina.exec.trial.Configuration;
import dev.afina.exec.trial.Outcome;
import dev.afina.exec.trial.Trial;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;

/** A user's folder, tried in the best sandbox of this machine and in a copy with other paths. */
@ParameterizedClass
@ValueSource(booleans = {true, false})
abstract class ProgramFixture implements Progress {
  static final String BUSY = "int main(void) { for (volatile int i = 0; i < 200000000; i++) {} }\n";

  final List<String> notes = new ArrayList<>();
  final Map<String, String> environment = new HashMap<>(System.getenv());
  @Parameter boolean confined;
  Path root;
  BuildContext context;

  @BeforeEach
  void open(@TempDir Path temporary) throws IOException {
    root = Files.createDirectory(temporary.toRealPath().resolve("work"));
    Supervisor supervisor = new Supervisor(temporary);
    environment.putAll(Map.of("CFLAGS", "-O0", "FFLAGS", "-O0"));
    context =
        new BuildContext(
            supervisor,
            confined
                ? Confinement.best(supervisor, environment)
                : Confinement.unconfined(supervisor),
            Budget.startingNow(Optional.empty()),
            this,
            environment,
            Files.createDirectory(root.resolveSibling("results")));
  }

  @AfterEach
  void close() throws IOException {
    context.supervisor().close();
  }

  Path write(String name, String text) throws IOException {
    Path file = root.resolve(name).normalize();
    Files.createDirectories(file.resolveSibling(""));
    return Files.writeString(file, text);
  }

  /** Runs a line in the user's folder, as the user would. */
  void shell(String line) throws IOException {
    Path log = context.supervisor().scratch().resolve("shell");
    Completion done =
        context.supervisor().run(new Command(Shell.running(line), root, Map.of(), log, log, 120));
    assertThat(done.ending()).as(done.errors()).isEqualTo(Ending.SUCCESS);
  }

  /** The original with a text replaced in one source. */
  static Configuration edited(Source source, String from, String to) {
    assertThat(source.file().stored()).contains(from);
    return Configuration.ORIGINAL.withSources(
        Map.of(source.path(), source.file().stored().replace(from, to)));
  }

  static Build build(Program program, Configuration configuration) throws IOException {
    return program.build(List.of(configuration), 120).getFirst();
  }

  String printed(Program program, Configuration configuration) throws IOException {
    assertThat(build(program, configuration)).isInstanceOf(Build.Made.class);
    Outcome outcome =
        new LocalRunner(context, program, Command.NO_INPUT)
            .run(new Trial(configuration, 60, true, false));
    assertThat(outcome.ending()).as(outcome.errors()).isEqualTo(Ending.SUCCESS);
    return Files.readString(Path.of(outcome.outputs().getFirst().file())).strip();
  }

  /** The part of the original's time that a sampled run finds in the first source. */
  double sampledShare(SourceProgram program) throws IOException {
    return new LocalRunner(context, program, Command.NO_INPUT)
        .run(new Trial(Configuration.ORIGINAL, 60, false, true))
        .profile()
        .shareOf(program.sources().getFirst().path(), 1, 1);
  }

  /** What a front end gets when it has the compiler preprocess {@code source}. */
  String preprocessed(Source source) throws IOException {
    List<String> words = new ArrayList<>(source.compilation().compiler());
    words.addAll(source.compilation().flags());
    words.addAll(List.of("-E", "-P", source.file().location().toString()));
    Path log = context.supervisor().scratch().resolve("preprocessed");
    context
        .supervisor()
        .run(new Command(words, source.compilation().directory(), Map.of(), log, log, 60));
    return Files.readString(log);
  }

  @Override
  public void expect(Duration total) {}

  @Override
  public void step(String activity) {}

  @Override
  public void note(String message) {
    notes.add(message);
  }

  @Override
  public void reason(String place, String id, String message) {
    notes.add(message);
  }
}
