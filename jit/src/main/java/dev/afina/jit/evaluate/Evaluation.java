package dev.afina.jit.evaluate;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;

import dev.afina.bytecode.Features;
import dev.afina.bytecode.MethodId;
import dev.afina.exec.BadInput;
import dev.afina.exec.Progress;
import dev.afina.exec.trial.Outcome;
import dev.afina.jit.jvm.JvmRunner;
import dev.afina.jit.jvm.Setup;
import dev.afina.jit.learn.Example;
import dev.afina.jit.learn.Learner;
import dev.afina.jit.learn.Model;
import dev.afina.jit.plan.Assignment;
import dev.afina.jit.plan.Plan;
import dev.afina.jit.plan.Thresholds;
import dev.afina.jit.scan.ClassPath;
import dev.afina.tuner.compare.Comparison;
import dev.afina.tuner.compare.Tolerance;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Leave-one-out cross-validation, as in section 6.3.
 *
 * @param examples of the programs that may teach each other
 * @param rounds how often each contender runs; with 0, only the accuracy is found
 */
public record Evaluation(Learner learner, List<Example> examples, int rounds, Progress progress) {
  private static final double LONGEST_RUN_SECONDS = 3600;
  private static final Pattern COMPILE_TIME =
      Pattern.compile("Total compilation time *: *([\\d.]+)");

  /** The JVM prints milliseconds, and a ratio needs more than none. */
  private static final double LEAST_COMPILE_SECONDS = 0.001;

  public Score score(String program, JvmRunner runner) throws IOException {
    Map<Boolean, List<Example>> isOwn =
        examples.stream().collect(Collectors.partitioningBy(row -> row.program().equals(program)));
    List<Example> own = requireNonNull(isOwn.get(true));
    List<Example> others = requireNonNull(isOwn.get(false));
    progress.step(program + ": learning from the others");
    Model model = learner.learn(others);
    Score score =
        new Score(
            program,
            Accuracy.of(model::predict, own),
            Accuracy.of(_ -> Plan.DEFAULT, own),
            new EnumMap<>(Contender.class),
            new EnumMap<>(Contender.class));
    if (rounds > 0) {
      race(contenders(model, others, runner), runner, score);
    }
    return score;
  }

  private Map<Contender, List<String>> contenders(
      Model model, List<Example> others, JvmRunner runner) throws IOException {
    ClassPath classes = runner.inspect(LONGEST_RUN_SECONDS).classes(runner.directory());
    Map<MethodId, Features> methods = classes.features(Model::isWorthAPlan, progress);
    Random lot = new Random(0);
    Map<MethodId, Plan> random = new LinkedHashMap<>();
    methods.keySet().forEach(it -> random.put(it, others.get(lot.nextInt(others.size())).plan()));
    Map<Contender, List<String>> commands = new EnumMap<>(Contender.class);
    commands.put(Contender.DEFAULT, List.of());
    commands.put(Contender.MODEL, runner.optionsOf(asPredictWrites(model.predict(methods))));
    commands.put(Contender.C1_ONLY, List.of("-XX:TieredStopAtLevel=1"));
    commands.put(Contender.RANDOM, runner.optionsOf(asPredictWrites(random)));
    return commands;
  }

  private static Setup asPredictWrites(Map<MethodId, Plan> plans) {
    return Setup.of(Assignment.widely(Thresholds.affordable(plans)));
  }

  /** Each round begins with another contender, so that drift favours none. */
  private void race(Map<Contender, List<String>> commands, JvmRunner runner, Score score)
      throws IOException {
    Path log = runner.newFolder("compilers").resolve("log");
    List<String> timing =
        List.of(
            "-XX:+CITime",
            "-XX:+UnlockDiagnosticVMOptions",
            "-XX:-DisplayVMOutput",
            "-XX:+LogVMOutput",
            "-XX:LogFile=" + log);
    List<Contender> order = new ArrayList<>(commands.keySet());
    Map<Contender, List<Outcome>> runs = new EnumMap<>(Contender.class);
    for (int round = 1; round <= rounds; round++) {
      progress.step("%s: round %d of %d".formatted(score.program(), round, rounds));
      for (Contender contender : order) {
        List<String> command =
            Stream.concat(timing.stream(), requireNonNull(commands.get(contender)).stream())
                .toList();
        Outcome run = runner.run(command, LONGEST_RUN_SECONDS);
        runner.evaluator().requireSound(run);
        runs.computeIfAbsent(contender, _ -> new ArrayList<>()).add(run);
        score.runSeconds().computeIfAbsent(contender, _ -> new ArrayList<>()).add(run.seconds());
        score
            .compileSeconds()
            .computeIfAbsent(contender, _ -> new ArrayList<>())
            .add(compileSeconds(log));
      }
      Collections.rotate(order, 1);
    }
    compareOutputs(score.program(), runs);
  }

  private static double compileSeconds(Path log) throws IOException {
    Matcher total = COMPILE_TIME.matcher(Files.readString(log, ISO_8859_1));
    if (!total.find()) {
      throw new BadInput("no-profile", "the JVM ended without reporting its compile time");
    }
    return Math.max(LEAST_COMPILE_SECONDS, Double.parseDouble(total.group(1)));
  }

  private void compareOutputs(String program, Map<Contender, List<Outcome>> runs)
      throws IOException {
    List<Outcome> defaults = requireNonNull(runs.get(Contender.DEFAULT));
    Comparison comparison = new Comparison();
    for (Outcome other : defaults) {
      comparison.learn(defaults.getFirst(), other, Tolerance.EXACT);
    }
    for (Contender rival : Contender.RIVALS) {
      for (Outcome run : requireNonNull(runs.get(rival))) {
        comparison
            .difference(defaults.getFirst(), run, Tolerance.EXACT)
            .ifPresent(
                it -> progress.note("%s under %s: %s".formatted(program, rival.title(), it)));
      }
    }
  }
}
