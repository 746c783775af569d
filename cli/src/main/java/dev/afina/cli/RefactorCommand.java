package dev.afina.cli;

import dev.afina.build.FileSet;
import dev.afina.cli.terminal.Severity;
import dev.afina.cli.terminal.Terminal;
import dev.afina.exec.BadInput;
import dev.afina.frontend.Compilation;
import dev.afina.frontend.Language;
import dev.afina.frontend.Site;
import dev.afina.frontend.SourceFiles;
import dev.afina.frontend.SourceUnit;
import dev.afina.frontend.text.SourceFile;
import dev.afina.ir.Origin;
import dev.afina.ir.Reason;
import dev.afina.ir.Refusal;
import dev.afina.loops.FrontEnds;
import dev.afina.loops.search.Factor;
import dev.afina.refactor.Refactoring;
import dev.afina.refactor.optimize.LoopAtLine;
import dev.afina.refactor.source.LoopRefactorer;
import dev.afina.refactor.source.Refactored;
import dev.afina.tuner.change.FileChange;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
    name = "refactor",
    description = {
      "Change one loop in the way that you name, and print the diff.",
      "A change that could alter a result is refused, with the reason."
    },
    sortOptions = false,
    footerHeading = "%nExamples:%n",
    footer = {
      "  afina refactor unroll-and-jam solve.f90:42 --factor 4",
      "  afina refactor unroll-and-jam solve.f90:42 --factor auto main.f90 -- input.nml",
      "  afina refactor interchange kernel.c:17 --order k,i,j --write"
    })
final class RefactorCommand implements Action {
  @Parameters(
      index = "0",
      paramLabel = "NAME",
      converter = RefactoringName.Converter.class,
      description = "One of ${COMPLETION-CANDIDATES}.")
  private RefactoringName name = RefactoringName.UNROLL;

  @Parameters(index = "1", paramLabel = "FILE:LINE", description = "The loop that starts on LINE.")
  private String argument = "";

  @Parameters(
      index = "2..*",
      paramLabel = "FILE... [-- ARGS]",
      hideParamSyntax = true,
      description = "With --factor auto: the program's other files, and what to run it with.")
  private List<String> program = new ArrayList<>();

  @Mixin private RefactoringOptions options = new RefactoringOptions();
  @Mixin private Destination destination = new Destination();
  @Mixin private CompileOptions compileOptions = new CompileOptions();
  @Mixin private WorkloadOptions workload = new WorkloadOptions();

  @Override
  public ExitStatus run(Invocation invocation) throws IOException, InterruptedException {
    checkOptions();
    FileAndLine target = FileAndLine.parse(argument);
    int line = target.line().orElseThrow(this::noLine);
    Path path = invocation.directory().resolve(target.file());
    SourceFile file = SourceFiles.read(path, target.file());
    destination.check(path, invocation);

    FileChange change = new FileChange(path, file.stored(), file.stored());
    try {
      change =
          options.racesFactors(name)
              ? new FileChange(
                  path, file.stored(), race(file, line, invocation).orElse(file.stored()))
              : new FileChange(
                  path, file.stored(), refactor(options.complete(name), file, line, invocation));
    } catch (Refusal refusal) {
      invocation.terminal().report(shown(refusal.reason(), invocation));
    }
    return destination.deliver(change, invocation);
  }

  private void checkOptions() {
    options.check(name);
    if (!options.racesFactors(name) && (workload.anyGiven() || !program.isEmpty())) {
      throw new BadInput(
          "usage",
          "further files, arguments, --budget, --threads, --status, --unconfined, -L and -l go with"
              + " --factor auto");
    }
    if (options.racesFactors(name) && compileOptions.hasDatabase()) {
      throw new BadInput(
          "usage", "--factor auto builds the program, so it needs afina.toml in place of -p");
    }
  }

  /** The file with the winning factor, if there is a confirmed winner. */
  private Optional<String> race(SourceFile file, int line, Invocation invocation)
      throws IOException, InterruptedException {
    List<String> words =
        Stream.concat(Stream.of(file.path().toString()), program.stream()).toList();
    FileSet named =
        workload.fileSet(invocation.directory(), words, compileOptions.flags(invocation));
    List<Factor> factors =
        name == RefactoringName.UNROLL ? Factor.ofUnroll() : Factor.ofUnrollAndJam();
    AutoFactor.Choice choice = new AutoFactor(named, workload, invocation).choose(line, factors);
    Terminal terminal = invocation.terminal();
    choice.table().forEach(destination.takesStdout() ? terminal::remark : terminal::result);
    terminal.report(
        shown(
            new Reason(
                choice.loop(),
                choice.tuned().isPresent() ? "refactored" : "no-gain",
                choice.message()),
            invocation));
    return choice.tuned();
  }

  /** A project's files are known by their absolute paths. */
  private static Reason shown(Reason reason, Invocation invocation) {
    Origin origin = reason.origin();
    String file = invocation.shown(Path.of(origin.file())).toString();
    return new Reason(
        new Origin(file, origin.line(), origin.column()), reason.id(), reason.message());
  }

  private String refactor(Refactoring refactoring, SourceFile file, int line, Invocation invocation)
      throws IOException {
    Path path = invocation.directory().resolve(file.path());
    Language language = Language.of(file.path());
    Compilation compilation = compileOptions.of(path, List.of(), invocation);
    boolean threads = name == RefactoringName.PARALLELIZE;
    SourceUnit unit =
        LoopAtLine.read(
            FrontEnds.of(language), file, threads ? compilation.withOpenMp() : compilation, line);
    Site site = LoopAtLine.find(unit, line);
    try (LoopRefactorer refactorer = new LoopRefactorer(unit, site)) {
      Refactored refactored = refactorer.apply(refactoring);
      Terminal terminal = invocation.terminal();
      terminal.report(site.origin().toString(), Severity.NOTE, refactored.summary(), "refactored");
      if (threads && !(compileOptions.knowsBuildOf(path, invocation) && compilation.hasOpenMp())) {
        terminal.report(Severity.NOTE, "compile it with -fopenmp", "needs-openmp");
      }
      return file.edited(refactored.edits());
    }
  }

  private BadInput noLine() {
    return new BadInput(
        "usage",
        "name the loop as %1$s:LINE; `afina loops %1$s` lists the lines".formatted(argument));
  }
}
