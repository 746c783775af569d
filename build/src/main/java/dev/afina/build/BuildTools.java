package dev.afina.build;

import dev.afina.exec.BadInput;
import dev.afina.exec.process.Command;
import dev.afina.exec.process.Completion;
import dev.afina.exec.process.Ending;
import dev.afina.exec.runner.BuildContext;
import dev.afina.exec.sandbox.Sandbox;
import dev.afina.exec.sandbox.Snapshot;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Runs compilers and build systems in a program's sandbox. */
record BuildTools(BuildContext context, Sandbox sandbox) {
  /** Makes {@code __DATE__} and {@code __TIME__} the same in every build. */
  private static final Map<String, String> FIXED_DATE = Map.of("SOURCE_DATE_EPOCH", "1000000000");

  /**
   * Both of the tool's streams are the completion's errors. It may write to Afina's {@code own}.
   */
  Sandbox.Confined run(
      List<String> words,
      Path directory,
      Map<String, String> variables,
      Snapshot files,
      List<Path> own,
      double limitSeconds)
      throws IOException {
    Map<String, String> all = new HashMap<>(FIXED_DATE);
    all.putAll(variables);
    Path log = Files.createTempFile(context.supervisor().scratch(), "log-", "");
    Sandbox.Confined result =
        sandbox.run(
            new Command(words, directory, all, log, log, limitSeconds),
            files,
            new Sandbox.Access(own, true));
    Files.delete(log);
    return result;
  }

  /** Runs a compiler in a {@code folder} of Afina's own, where its results stay. */
  Completion runIn(Path folder, List<String> words, Snapshot files, double limitSeconds)
      throws IOException {
    return run(words, folder, Map.of(), files, List.of(folder), limitSeconds).completion();
  }

  /** What {@code compiler} prints when it is given only {@code option}. */
  String ask(List<String> compiler, String option, Snapshot files) throws IOException {
    Completion answer =
        runIn(
            context.supervisor().newFolder("query"),
            Stream.concat(compiler.stream(), Stream.of(option)).toList(),
            files,
            context.budget().remaining());
    if (answer.ending().equals(Ending.NOT_FOUND)) {
      throw new BadInput(
          "missing-tool",
          "the compiler " + compiler.getFirst() + " is not installed; see `afina doctor`");
    }
    return answer.errors();
  }
}
