package dev.afina.loops.search;

import dev.afina.build.Source;
import dev.afina.build.SourceProgram;
import dev.afina.exec.BadInput;
import dev.afina.frontend.Site;
import dev.afina.frontend.SourceUnit;
import dev.afina.frontend.text.Edit;
import dev.afina.frontend.text.SourceFile;
import dev.afina.ir.Node;
import dev.afina.ir.Refusal;
import dev.afina.loops.FrontEnds;
import dev.afina.polyhedral.Optimizer;
import dev.afina.refactor.optimize.LoopAtLine;
import dev.afina.refactor.source.LoopRefactorer;
import dev.afina.refactor.source.Refactored;
import dev.afina.tuner.BudgetPlanner;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The loop that the user named, read with the flags of the program's own build. */
record ChosenLoop(Source source, SourceUnit unit, Site site) {
  static ChosenLoop find(SourceProgram program, Path file, int line) throws IOException {
    for (Source source : program.sources()) {
      if (Files.isSameFile(source.path(), file)) {
        SourceUnit unit = read(source, source.file());
        return new ChosenLoop(source, unit, LoopAtLine.find(unit, line));
      }
    }
    throw new BadInput("sources-not-compiled", "the project's build does not compile " + file);
  }

  private static SourceUnit read(Source source, SourceFile file) throws IOException {
    return FrontEnds.of(source.language()).read(file, source.compilation());
  }

  /** Those of {@code factors} that are legal here. If none is, it throws the first refusal. */
  Map<Factor, Refactored> legal(List<Factor> factors, BudgetPlanner planner) {
    Map<Factor, Refactored> legal = new LinkedHashMap<>();
    List<Refusal> refusals = new ArrayList<>();
    try (LoopRefactorer refactorer = new LoopRefactorer(unit, site)) {
      for (Factor factor : factors) {
        planner.requireTimeFor("proving the factors legal");
        try {
          legal.put(factor, refactorer.apply(factor.refactoring()));
        } catch (Refusal refusal) {
          refusals.add(refusal);
        }
      }
    }
    if (legal.isEmpty()) {
      throw refusals.getFirst();
    }
    return legal;
  }

  /** The loop's file after {@code edits}, as the sources of a configuration. */
  Map<Path, String> edited(List<Edit> edits) {
    return Map.of(
        source.path(), edits.isEmpty() ? unit.file().stored() : unit.file().edited(edits));
  }

  Map<Path, String> refactored(Factor factor) {
    try (LoopRefactorer refactorer = new LoopRefactorer(unit, site)) {
      return edited(refactorer.apply(factor.refactoring()).edits());
    }
  }

  /**
   * The same loop in a copy of its file, where a probe hashes what it wrote. A refactoring of that
   * copy stays inside the probe, however many loops it makes.
   */
  ChosenLoop inside(ProbedNest nest, Duration solverLimit) throws IOException {
    Edit probe = nest.probed(Optional.empty(), footprint(nest, solverLimit));
    int position = inOrder(unit.sites()).toList().indexOf(site);
    SourceUnit probed =
        read(source, new SourceFile(unit.file().path(), unit.file().edited(List.of(probe))));
    return new ChosenLoop(source, probed, inOrder(probed.sites()).toList().get(position));
  }

  private static List<Node> footprint(ProbedNest nest, Duration solverLimit) {
    try (Optimizer optimizer = Optimizer.of(nest.site().nest(), solverLimit)) {
      return optimizer.footprint();
    } catch (Refusal _) {
      // Unrolling needs no model. The program's output is then all that can be compared.
      return List.of();
    }
  }

  private static Stream<Site> inOrder(List<Site> sites) {
    return sites.stream().flatMap(site -> Stream.concat(Stream.of(site), inOrder(site.inner())));
  }
}
