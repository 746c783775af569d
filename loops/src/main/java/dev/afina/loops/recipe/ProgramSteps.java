package dev.afina.loops.recipe;

import dev.afina.build.Source;
import dev.afina.build.SourceProgram;
import dev.afina.exec.recipe.Recipe;
import dev.afina.frontend.Compilation;
import dev.afina.frontend.FrontEnd;
import dev.afina.frontend.LineFilter;
import dev.afina.frontend.Site;
import dev.afina.ir.Expr;
import dev.afina.ir.Refusal;
import dev.afina.loops.FrontEnds;
import dev.afina.loops.Workers;
import dev.afina.loops.liveness.GlobalLiveness;
import dev.afina.loops.liveness.ProgramOutline;
import dev.afina.loops.liveness.Region;
import dev.afina.transform.program.LiveSections;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * A recipe's steps in a program whose whole build has been seen, and is made afresh.
 *
 * @param texts the new sources, with the steps that are right in any program
 * @param wholeTexts the same with those that are right only in this very one
 */
public record ProgramSteps(
    Map<Path, String> texts, Map<Path, String> wholeTexts, List<StaleStep> stale) {
  public static boolean needWholeProgram(List<Recipe.Step> steps) {
    return steps.stream().anyMatch(step -> new StepPlan(step).plan().needsWholeProgram());
  }

  /**
   * The steps that {@code afina launch} loses, since it reads a callee under its caller's flags.
   */
  public static List<StaleStep> lostInLaunch(SourceProgram program, List<Recipe.Step> steps) {
    Path root = program.workload().root();
    Map<Path, Source> sources = byPath(program);
    List<StaleStep> lost = new ArrayList<>();
    for (Recipe.Step step :
        steps.stream().filter(each -> !needWholeProgram(List.of(each))).toList()) {
      Source caller = sources.get(root.resolve(step.file()).normalize());
      for (String name : new StepPlan(step).inlined()) {
        Source callee = sources.get(root.resolve(name).normalize());
        if (caller != null && callee != null && !meansTheSame(callee, caller.compilation())) {
          lost.add(
              StaleStep.of(
                  step,
                  "%s means something else under the flags of %s; give both the same"
                      .formatted(name, step.file())));
          break;
        }
      }
    }
    return lost;
  }

  private static Map<Path, Source> byPath(SourceProgram program) {
    return program.sources().stream().collect(Collectors.toMap(Source::path, source -> source));
  }

  private static boolean meansTheSame(Source callee, Compilation other) {
    Path file = callee.file().location();
    FrontEnd frontEnd = FrontEnds.of(callee.language());
    try {
      return CalleeStamp.of(file, other, frontEnd)
          .digest()
          .equals(CalleeStamp.of(file, callee.compilation(), frontEnd).digest());
    } catch (IOException unreadable) {
      return false;
    }
  }

  public static ProgramSteps follow(SourceProgram program, List<Recipe.Step> steps)
      throws IOException {
    Path root = program.workload().root();
    List<StaleStep> stale = new ArrayList<>();
    Map<Path, List<Recipe.Step>> byFile = new TreeMap<>();
    Map<Path, Source> sources = byPath(program);
    for (Recipe.Step step : steps) {
      Path path = root.resolve(step.file()).normalize();
      if (sources.containsKey(path)) {
        byFile.computeIfAbsent(path, _ -> new ArrayList<>()).add(step);
      } else {
        stale.add(StaleStep.of(step, "the build compiles no such file of `sources`"));
      }
    }
    List<FileSteps> files =
        Workers.map(
            List.copyOf(byFile.entrySet()),
            each -> {
              Source source = Objects.requireNonNull(sources.get(each.getKey()));
              return new FileSteps(source, FrontEnds.of(source.language()), each.getValue());
            });
    Optional<GlobalLiveness> liveness =
        needWholeProgram(steps) ? livenessIn(program, files, sources) : Optional.empty();
    Map<Path, String> texts = new HashMap<>();
    Map<Path, String> wholeTexts = new HashMap<>();
    for (FileSteps file : files) {
      List<FileSteps.Proved> proved = new ArrayList<>();
      for (FileSteps.Located each : file.located()) {
        file.prove(each, liveSections(each, liveness), () -> requireNamedCallees(each, program))
            .ifPresent(proved::add);
      }
      List<FileSteps.Proved> plain =
          proved.stream()
              .filter(each -> !each.located().step().plan().needsWholeProgram())
              .toList();
      if (!plain.isEmpty()) {
        texts.put(file.source().path(), file.text(file.edits(plain), List.of()));
        wholeTexts.put(file.source().path(), texts.get(file.source().path()));
      }
      if (plain.size() < proved.size()) {
        wholeTexts.put(file.source().path(), file.text(file.edits(proved), List.of()));
      }
      stale.addAll(file.stale());
    }
    return new ProgramSteps(
        texts,
        wholeTexts,
        stale.stream()
            .distinct()
            .map(each -> new StaleStep(each.step(), each.place(), program.inUsersTerms(each.why())))
            .toList());
  }

  /**
   * {@code afina launch} follows no other step. It needs no premise here, where all is compiled
   * anew.
   */
  private static List<Expr> requireNamedCallees(FileSteps.Located located, SourceProgram program) {
    Path root = program.workload().root();
    Site.Read site = located.found().site();
    for (Path file : site.calleeFiles()) {
      Path name = root.relativize(Path.of(program.inUsersTerms(file.toString())));
      if (!located.step().inlined().contains(name.toString())) {
        throw FileSteps.refusal(site.nest(), "it now calls into " + name);
      }
    }
    return List.of();
  }

  private static Optional<GlobalLiveness> livenessIn(
      SourceProgram program, List<FileSteps> files, Map<Path, Source> sources) throws IOException {
    List<Region> regions =
        files.stream()
            .flatMap(file -> file.located().stream())
            .flatMap(each -> each.found().region().stream())
            .distinct()
            .toList();
    Map<Path, AddressBook> books = new HashMap<>();
    files.forEach(file -> books.put(file.source().path(), file.book()));
    GlobalLiveness.Runs runs =
        path -> {
          if (!books.containsKey(path)) {
            Source source = Objects.requireNonNull(sources.get(path));
            books.put(
                path,
                new AddressBook(
                    path,
                    FrontEnds.of(source.language())
                        .read(source.file(), source.compilation(), LineFilter.NO_LOOPS)));
          }
          return Objects.requireNonNull(books.get(path)).runs();
        };
    return ProgramOutline.of(program, () -> true)
        .map(graph -> new GlobalLiveness(graph, regions, runs));
  }

  private static LiveSections liveSections(
      FileSteps.Located located, Optional<GlobalLiveness> liveness) throws IOException {
    Optional<Region> region =
        located.found().region().filter(_ -> located.step().plan().needsWholeProgram());
    try {
      return region.isPresent() && liveness.isPresent()
          ? liveness.get().of(region.get(), GlobalLiveness.scratchArraysOf(region.get()))
          : LiveSections.UNKNOWN;
    } catch (Refusal irregular) {
      return LiveSections.UNKNOWN;
    }
  }
}
