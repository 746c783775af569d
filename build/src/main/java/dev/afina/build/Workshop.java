package dev.afina.build;

import dev.afina.exec.BadInput;
import dev.afina.exec.Budget;
import dev.afina.exec.Progress;
import dev.afina.exec.process.Command;
import dev.afina.exec.process.Completion;
import dev.afina.exec.process.Ending;
import dev.afina.exec.process.Supervisor;
import dev.afina.exec.sandbox.WorkTree;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * What every build needs.
 *
 * @param environment the user's
 * @param out the folder for results, which is no input
 */
public record Workshop(
    Supervisor supervisor,
    WorkTree tree,
    Budget budget,
    Progress progress,
    Map<String, String> environment,
    Path out) {

  /** Makes {@code __DATE__} and {@code __TIME__} the same in every build. */
  private static final Map<String, String> FIXED_DATE = Map.of("SOURCE_DATE_EPOCH", "1000000000");

  /** One that works in the scratch folder of its {@code supervisor}, which has room for one. */
  public static Workshop inScratch(
      Supervisor supervisor,
      Budget budget,
      Progress progress,
      Map<String, String> environment,
      Path out)
      throws IOException {
    return new Workshop(
        supervisor, new WorkTree(supervisor.scratch()), budget, progress, environment, out);
  }

  /** Runs a build tool, whose two streams are both the completion's errors. */
  Completion run(
      List<String> words, Path directory, Map<String, String> variables, double limitSeconds)
      throws IOException {
    Map<String, String> all = new HashMap<>(FIXED_DATE);
    all.putAll(variables);
    Path log = Files.createTempFile(supervisor.scratch(), "log-", "");
    Completion completion =
        supervisor.run(new Command(words, directory, all, log, log, limitSeconds));
    Files.delete(log);
    return completion;
  }

  /** What {@code compiler} prints when it is given only {@code option}. */
  public String ask(List<String> compiler, String option) throws IOException {
    List<String> words = Stream.concat(compiler.stream(), Stream.of(option)).toList();
    Completion answer = run(words, supervisor.scratch(), Map.of(), budget.remaining());
    if (answer.ending().equals(Ending.NOT_FOUND)) {
      throw new BadInput(
          "missing-tool",
          "the compiler " + compiler.getFirst() + " is not installed; see `afina doctor`");
    }
    return answer.errors();
  }

  Workshop inNewTree() throws IOException {
    return new Workshop(
        supervisor,
        new WorkTree(supervisor.newFolder("elsewhere")),
        budget,
        progress,
        environment,
        out);
  }

  /** Whether {@code path} is Afina's own, and so must not be copied as an input. */
  boolean isOwn(Path path) {
    return path.equals(out) || path.equals(supervisor.scratch());
  }
}
