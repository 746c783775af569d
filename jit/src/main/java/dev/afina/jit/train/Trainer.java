package dev.afina.jit.train;

import static java.util.Objects.requireNonNull;

import dev.afina.bytecode.Features;
import dev.afina.bytecode.MethodId;
import dev.afina.exec.BadInput;
import dev.afina.exec.Digest;
import dev.afina.exec.Progress;
import dev.afina.jit.jvm.JavaCommand;
import dev.afina.jit.jvm.Jvm;
import dev.afina.jit.jvm.JvmRunner;
import dev.afina.jit.learn.Example;
import dev.afina.jit.plan.Option;
import dev.afina.jit.plan.Plan;
import dev.afina.jit.profile.AgentJar;
import dev.afina.jit.scan.ClassPath;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;

/**
 * Algorithm 1: runs a program under each plan, and stores its labelled methods.
 *
 * @param plans without the default one, which always runs as the reference
 * @param repeats how often each plan runs
 */
public record Trainer(
    List<Plan> plans,
    int repeats,
    Clock clock,
    Labelling labelling,
    AgentJar agent,
    TrainingLog log,
    Progress progress) {

  private static final double INSPECTION_SECONDS = 60;

  /** Every label leans on the reference, so it runs this many times as often as a plan. */
  private static final int REFERENCE_RUNS = 3;

  public Trainer {
    plans = List.copyOf(plans);
  }

  /** {@code count} of the plans of {@code options}. A larger count only adds to a smaller one. */
  public static List<Plan> randomPlans(Set<Option> options, int count, long seed) {
    List<Plan> all = new ArrayList<>(Plan.allOf(options));
    all.remove(Plan.DEFAULT);
    Collections.shuffle(all, new Random(seed));
    return all.subList(0, Math.min(count, all.size()));
  }

  /** Runs that the history has are not made again. Without a {@code name}, the JVM gives one. */
  public List<Example> train(Optional<String> name, JavaCommand command, JvmRunner runner)
      throws IOException {
    Jvm jvm = runner.inspect(INSPECTION_SECONDS);
    String program = name.orElse(jvm.programName());
    ClassPath classPath = jvm.classes(runner.directory());
    Set<String> classes = new HashSet<>();
    List<String> identity = new ArrayList<>(command.words());
    identity.addAll(List.of(jvm.version(), command.directory().toString(), clock.name()));
    classPath.forEachMethod(
        method -> {
          classes.add(method.id().owner());
          identity.add(Integer.toString(31 * method.id().hashCode() + method.instructions()));
        },
        progress);
    if (classes.isEmpty()) {
      throw new BadInput("no-classes", program + " has no classes on its class path to train on");
    }
    Map<Plan, List<RunTimes>> runs = run(program, Digest.of(identity), runner, classes);
    Set<String> measured = new HashSet<>();
    requireNonNull(runs.get(Plan.DEFAULT)).forEach(run -> measured.addAll(run.methods().keySet()));
    Map<MethodId, Features> methods =
        classPath.features(method -> measured.contains(method.id().toString()), progress);
    List<Example> examples = labelling.label(program, methods, runs, clock);
    if (examples.isEmpty()) {
      throw new BadInput(
          "no-profile", "no method of " + program + " runs long enough to be labelled");
    }
    log.replaceExamples(program, examples);
    return examples;
  }

  private Map<Plan, List<RunTimes>> run(
      String program, Digest subject, JvmRunner runner, Set<String> classes) throws IOException {
    Map<Plan, List<RunTimes>> runs = new LinkedHashMap<>();
    List<Plan> schedule = schedule();
    MethodTimer timer = null;
    for (int index = 0; index < schedule.size(); index++) {
      Plan plan = schedule.get(index);
      Optional<RunTimes> reference =
          Optional.ofNullable(runs.get(Plan.DEFAULT)).map(List::getFirst);
      List<RunTimes> earlier = runs.computeIfAbsent(plan, _ -> new ArrayList<>());
      Optional<RunTimes> stored = log.run(subject, plan, earlier.size());
      if (stored.isPresent()) {
        earlier.add(stored.get());
        continue;
      }
      progress.step(
          "%s: run %d of %d, under %s".formatted(program, index + 1, schedule.size(), plan));
      timer = timer == null ? new MethodTimer(runner, classes, clock, agent) : timer;
      RunTimes times = timer.time(plan, reference);
      if (times.failed() && reference.isEmpty()) {
        throw new BadInput(
            "no-profile",
            program + " ends in another way when it is measured, or none of its methods got hot");
      }
      if (times.failed()) {
        progress.note(
            program + " failed or took too long under " + plan + ", which labels nothing");
      }
      log.recordRun(subject, plan, earlier.size(), times);
      earlier.add(times);
    }
    return runs;
  }

  /** The references are spread among the plans, so that the machine's drift reaches them too. */
  private List<Plan> schedule() {
    List<Plan> round = new ArrayList<>(plans);
    for (int reference = REFERENCE_RUNS - 1; reference >= 0; reference--) {
      round.add(reference * plans.size() / (REFERENCE_RUNS - 1), Plan.DEFAULT);
    }
    return Collections.nCopies(repeats, round).stream().flatMap(List::stream).toList();
  }
}
