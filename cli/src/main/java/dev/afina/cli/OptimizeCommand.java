package dev.afina.cli;

import dev.afina.cli.terminal.Severity;
import dev.afina.cli.terminal.Terminal;
import dev.afina.exec.runner.Processor;
import dev.afina.frontend.Compilation;
import dev.afina.frontend.Directives;
import dev.afina.frontend.Language;
import dev.afina.frontend.Site;
import dev.afina.frontend.SourceFiles;
import dev.afina.frontend.SourceUnit;
import dev.afina.frontend.text.SourceFile;
import dev.afina.loops.FrontEnds;
import dev.afina.loops.Machines;
import dev.afina.polyhedral.Request;
import dev.afina.refactor.optimize.FileOptimizer;
import dev.afina.refactor.optimize.LoopAtLine;
import dev.afina.refactor.optimize.Optimized;
import dev.afina.tuner.change.FileChange;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
    name = "optimize",
    description = {
      "Rewrite loop nests with one schedule, and print the diff.",
      "It applies whichever options are legal. Nothing is run, so nothing is measured."
    },
    footerHeading = "%nExample:%n",
    footer = "  afina optimize kernel.c:42 --tile --parallel --write")
final class OptimizeCommand implements Action {

  @Parameters(
      paramLabel = "FILE[:LINE]",
      description = "The loop that starts on LINE, or every nest in FILE.")
  private String argument = "";

  @Mixin private ScheduleOptions scheduleOptions = new ScheduleOptions();
  @Mixin private Destination destination = new Destination();
  @Mixin private CompileOptions compileOptions = new CompileOptions();

  @Override
  public ExitStatus run(Invocation invocation) throws IOException {
    Request request = scheduleOptions.request();
    boolean parallel = request.has(Request.Option.PARALLEL);
    FileAndLine target = FileAndLine.parse(argument);
    Path path = invocation.directory().resolve(target.file());
    SourceFile file = SourceFiles.read(path, target.file());
    Language language = Language.of(target.file());
    destination.check(path, invocation);

    Compilation compilation = compileOptions.of(path, List.of(), invocation);
    boolean buildHasOpenMp =
        compileOptions.knowsBuildOf(path, invocation) && compilation.hasOpenMp();
    Compilation build = parallel ? compilation.withOpenMp() : compilation;
    SourceUnit unit =
        target.line().isPresent()
            ? LoopAtLine.read(FrontEnds.of(language), file, build, target.line().getAsInt())
            : FrontEnds.of(language).read(file, build);
    List<Site> sites =
        target.line().isPresent()
            ? List.of(LoopAtLine.find(unit, target.line().getAsInt()))
            : unit.sites();

    // Without OpenMP, `omp simd` would be ignored and draw a warning.
    Directives directives =
        parallel || buildHasOpenMp ? Directives.OPEN_MP : Directives.COMPILER_HINTS;
    Optimized optimized =
        new FileOptimizer(request, Machines.of(Processor.current(), threads(parallel)), directives)
            .optimize(file, sites);
    optimized.nests().forEach(fate -> report(fate, invocation.terminal()));
    if (parallel && !buildHasOpenMp && !optimized.stored().equals(file.stored())) {
      invocation.terminal().report(Severity.NOTE, "compile it with -fopenmp", "needs-openmp");
    }
    return destination.deliver(new FileChange(path, file.stored(), optimized.stored()), invocation);
  }

  /** The code may well run on more processors than this machine has. */
  private static int threads(boolean parallel) {
    return parallel ? Math.max(2, Runtime.getRuntime().availableProcessors()) : 1;
  }

  private static void report(Optimized.Fate fate, Terminal terminal) {
    switch (fate) {
      case Optimized.Rewritten rewritten ->
          terminal.report(
              rewritten.origin().toString(),
              Severity.NOTE,
              String.join("; ", rewritten.changes()),
              "optimized");
      case Optimized.LeftAlone left -> terminal.report(left.reason());
    }
  }
}
