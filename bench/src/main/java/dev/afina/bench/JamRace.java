package dev.afina.bench;

import static dev.afina.bench.RunDirectory.AFINA;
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

/** Builds one program in every {@link JamVariant}, times the builds in turn, and counts loads. */
final class JamRace {
  private final JamProgram program;

  private final String budget;
  private final RunDirectory directory;
  private final Set<JamVariant> jammedByCompiler = new HashSet<>();
  private final Set<String> refactoredFactors = new HashSet<>();
  private String autoTable = "";

  /** {@code directory} holds a copy of the program, and {@code budget} is for the factor auto. */
  JamRace(JamProgram program, String budget, RunDirectory directory) {
    this.program = program;

    this.budget = budget;
    this.directory = directory;
  }

  JamTable run(int rounds) throws IOException, InterruptedException {
    List<JamVariant> variants = all();
    for (JamVariant variant : variants) {
      build(variant);
    }
    Output expected = execute(JamVariant.NONE).output();
    Map<JamVariant, DescriptiveStatistics> times = new HashMap<>();
    for (int round = 0; round < rounds; round++) {
      for (JamVariant variant : variants) {
        RunDirectory.Run run = execute(variant);
        if (!run.output().agreesWith(expected)) {
          throw new BenchmarkException(
              variant.executable() + " printed other results:\n" + run.output().text());
        }
        times.computeIfAbsent(variant, _ -> new DescriptiveStatistics()).addValue(run.seconds());
      }
    }
    Map<JamVariant, JamTable.Measured> measured = new HashMap<>();
    for (JamVariant variant : variants) {
      List<String> small = List.of(variant.executable(), program.smallInput());
      measured.put(
          variant,
          new JamTable.Measured(
              requireNonNull(times.get(variant)).getPercentile(50),
              new Valgrind(directory).loadsOf(small),
              jammedByCompiler.contains(variant)));
    }
    return new JamTable(program.fileName(), measured, autoTable);
  }

  private static List<JamVariant> all() {
    List<JamVariant> all = new ArrayList<>(List.of(JamVariant.NONE, JamVariant.AUTO));
    for (String factor : JamVariant.FACTORS) {
      JamTable.COLUMNS.forEach(technique -> all.add(new JamVariant(technique, factor)));
    }
    return all;
  }

  private void build(JamVariant variant) throws IOException, InterruptedException {
    String source = variant.refactors() ? refactored(variant.factor()) : program.fileName();
    List<String> command =
        new ArrayList<>(
            List.of("gfortran", source, "-fopt-info-loop-optimized", "-o", variant.executable()));
    command.addAll(flags(variant));
    Path log = directory.run("build", command).orThrow().log();
    if (JamProgram.jammedByCompiler(directory.folder().resolve(source), Files.readString(log))) {
      jammedByCompiler.add(variant);
    }
  }

  /** The name of the copy that Afina has refactored by {@code factor}. */
  private String refactored(String factor) throws IOException, InterruptedException {
    String copy = "jammed-" + factor + ".f90";
    if (!refactoredFactors.add(factor)) {
      return copy;
    }
    boolean auto = factor.equals(JamVariant.AUTO.factor());
    List<String> command =
        new ArrayList<>(List.of("env", "FFLAGS=" + String.join(" ", flags(JamVariant.NONE))));
    command.addAll(List.of(AFINA, "refactor", "unroll-and-jam"));
    command.addAll(List.of(program.target(directory.folder()), "--factor", factor, "-o", copy));
    command.addAll(auto ? List.of("--budget", budget) : List.of());
    RunDirectory.Run run = directory.run("refactor-" + factor, command, Tuner.LIMIT).orThrow();
    Path folder = directory.folder();
    if (auto) {
      autoTable = run.output().text();
    } else if (Files.mismatch(folder.resolve(copy), folder.resolve(program.fileName())) < 0) {
      throw new BenchmarkException("Afina refused the factor " + factor + "; see " + run.log());
    }
    return copy;
  }

  private static List<String> flags(JamVariant variant) {
    List<String> flags = new ArrayList<>(List.of("-O3", "-march=native"));
    flags.addAll(Valgrind.compilerFlags());
    flags.addAll(variant.flags());
    return flags;
  }

  private RunDirectory.Run execute(JamVariant variant) throws IOException, InterruptedException {
    return directory.run("run", List.of(variant.executable())).orThrow();
  }
}
