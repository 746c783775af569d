package dev.afina.jit.jvm;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.afina.exec.runner.BuildContext;
import dev.afina.exec.runner.CommandProgram;
import dev.afina.exec.runner.LocalRunner;
import dev.afina.exec.trial.Configuration;
import dev.afina.exec.trial.Outcome;
import dev.afina.exec.trial.Output;
import dev.afina.exec.workload.Service;
import dev.afina.exec.workload.Workload;
import dev.afina.tuner.Evaluator;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Runs a workload of {@code java} commands under further options than those of {@code base}. */
public record JvmRunner(Evaluator evaluator, Configuration base) {
  /** For a command that is only trained or evaluated on. Each run reads {@code input}. */
  public static JvmRunner of(BuildContext context, Workload workload, Path input)
      throws IOException {
    return new JvmRunner(
        new Evaluator(
            new LocalRunner(context, new CommandProgram(context, workload), input),
            workload,
            context.budget()),
        Configuration.ORIGINAL);
  }

  /** Where the JVM runs. Of several runs, the last stands for all. */
  public Path directory() {
    Workload workload = evaluator.workload();
    return workload.root().resolve(workload.runs().getLast().directory()).normalize();
  }

  /** Starts each JVM and loads its main class, but runs none of the program. */
  public Jvm inspect(double limitSeconds) throws IOException {
    Outcome asked = run(Jvm.QUESTIONS, limitSeconds);
    StringBuilder answer = new StringBuilder();
    for (String file :
        Stream.concat(
                asked.outputs().stream().filter(Output::exists).map(Output::file),
                asked.logs().stream())
            .toList()) {
      answer.append(new String(Files.readAllBytes(Path.of(file)), UTF_8));
    }
    asked.discardOutputs();
    return Jvm.of(
        evaluator.workload().runs().getLast().programWord(), asked.ending(), answer.toString());
  }

  /** A new folder that the JVM can write to, and that goes when Afina ends. */
  public Path newFolder(String purpose) throws IOException {
    return evaluator.runner().newFolder(purpose);
  }

  /** The options for {@code setup}, with the files that they name. */
  public List<String> optionsOf(Setup setup) throws IOException {
    return setup.options(newFolder("setup"));
  }

  /** For options under which the JVM runs none of the program. */
  public Outcome run(List<String> options, double limitSeconds) throws IOException {
    return evaluator.run(
        base.withOptions(options).withEnvironment(Map.of(Service.SERVER_ONLY, "")), limitSeconds);
  }

  /**
   * Runs under {@code setup} and {@code more} options, for what those write to a {@link
   * #newFolder}.
   */
  public Outcome time(
      Setup setup, List<String> more, Map<String, String> environment, double limitSeconds)
      throws IOException {
    List<String> options = Stream.concat(more.stream(), optionsOf(setup).stream()).toList();
    return evaluator.time(base.withOptions(options).withEnvironment(environment), limitSeconds);
  }
}
