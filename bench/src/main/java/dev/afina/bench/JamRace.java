package dev.afina.bench;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.commons.math3.stat.descriptive.DescriptiveStatistics;

/** Builds one experiment with every {@link Jamming}, times the builds in turn, and counts loads. */
final class JamRace {
  private final Experiment experiment;
  private final Path afina;
  private final String budget;
  private final Workbench workbench;
  private final Set<Jamming> jammedByCompiler = new HashSet<>();
  private final Set<String> refactoredFactors = new HashSet<>();
  private String autoTable = "";

  /** {@code workbench} holds a copy of the program, and {@code budget} is for the factor auto. */
  JamRace(Experiment experiment, Path afina, String budget, Workbench workbench) {
    this.experiment = experiment;
    this.afina = afina;
    this.budget = budget;
    this.workbench = workbench;
  }

  JamTable run(int rounds) throws IOException, InterruptedException, Failure {
    List<Jamming> jammings = all();
    for (Jamming jamming : jammings) {
      build(jamming);
    }
    Output expected = execute(Jamming.NONE).output();
    Map<Jamming, DescriptiveStatistics> times = new HashMap<>();
    for (int round = 0; round < rounds; round++) {
      for (Jamming jamming : jammings) {
        Workbench.Run run = execute(jamming);
        if (!run.output().agreesWith(expected)) {
          throw new Failure(
              jamming.executable() + " printed other results:\n" + run.output().text());
        }
        times.computeIfAbsent(jamming, _ -> new DescriptiveStatistics()).addValue(run.seconds());
      }
    }
    Map<Jamming, JamTable.Measured> measured = new HashMap<>();
    for (Jamming jamming : jammings) {
      List<String> small = List.of(jamming.executable(), experiment.smallInput());
      measured.put(
          jamming,
          new JamTable.Measured(
              requireNonNull(times.get(jamming)).getPercentile(50),
              new Cachegrind(workbench).loadsOf(small),
              jammedByCompiler.contains(jamming)));
    }
    return new JamTable(experiment.fileName(), measured, autoTable);
  }

  private static List<Jamming> all() {
    List<Jamming> all = new ArrayList<>(List.of(Jamming.NONE, Jamming.AUTO));
    for (String factor : Jamming.FACTORS) {
      JamTable.COLUMNS.forEach(technique -> all.add(new Jamming(technique, factor)));
    }
    return all;
  }

  private void build(Jamming jamming) throws IOException, InterruptedException, Failure {
    String source = jamming.refactors() ? refactored(jamming.factor()) : experiment.fileName();
    List<String> command =
        new ArrayList<>(
            List.of("gfortran", source, "-fopt-info-loop-optimized", "-o", jamming.executable()));
    command.addAll(flags(jamming));
    Path log = workbench.run("build", command).orThrow().log();
    if (Experiment.jammedByCompiler(workbench.folder().resolve(source), Files.readString(log))) {
      jammedByCompiler.add(jamming);
    }
  }

  /** The name of the copy that Afina has refactored by {@code factor}. */
  private String refactored(String factor) throws IOException, InterruptedException, Failure {
    String copy = "jammed-" + factor + ".f90";
    if (!refactoredFactors.add(factor)) {
      return copy;
    }
    boolean auto = factor.equals(Jamming.AUTO.factor());
    List<String> command =
        new ArrayList<>(List.of("env", "FFLAGS=" + String.join(" ", flags(Jamming.NONE))));
    command.addAll(List.of(afina.toString(), "refactor", "unroll-and-jam"));
    command.addAll(List.of(experiment.target(workbench.folder()), "--factor", factor, "-o", copy));
    command.addAll(auto ? List.of("--budget", budget) : List.of());
    Workbench.Run run = workbench.run("refactor-" + factor, command, Tuner.LIMIT).orThrow();
    Path folder = workbench.folder();
    if (auto) {
      autoTable = run.output().text();
    } else if (Files.mismatch(folder.resolve(copy), folder.resolve(experiment.fileName())) < 0) {
      throw new Failure("Afina refused the factor " + factor + "; see " + run.log());
    }
    return copy;
  }

  private static List<String> flags(Jamming jamming) {
    List<String> flags = new ArrayList<>(List.of("-O3", "-march=native"));
    flags.addAll(Cachegrind.compilerFlags());
    flags.addAll(jamming.flags());
    return flags;
  }

  private Workbench.Run execute(Jamming jamming) throws IOException, InterruptedException, Failure {
    return workbench.run("run", List.of(jamming.executable())).orThrow();
  }
}
