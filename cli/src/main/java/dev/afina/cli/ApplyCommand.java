package dev.afina.cli;

import dev.afina.build.PlainFlags;
import dev.afina.cli.report.Report;
import dev.afina.cli.terminal.Severity;
import dev.afina.exec.process.Shell;
import dev.afina.exec.runner.ObservedBuild;
import dev.afina.tuner.Tuning;
import dev.afina.tuner.change.ChangeResult;
import dev.afina.tuner.change.ChangeSet;
import dev.afina.tuner.change.Conflict;
import dev.afina.tuner.out.BuildFile;
import dev.afina.tuner.out.OutFolder;
import dev.afina.tuner.out.RecipeChange;
import dev.afina.tuner.out.RunScript;
import dev.afina.tuner.out.WholeProgram;
import dev.afina.tuner.out.WinnerSettings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "apply",
    description = {
      "Put the result of `afina tune` into your source files.",
      "It changes all of them or none, and none if you have edited the program since. For the"
          + " winner's compilers, flags and layout, use `afina build`."
    },
    footerHeading = "%nExample:%n",
    footer = "  afina apply --out results")
final class ApplyCommand implements Action {
  @Mixin private OutOption out = new OutOption();

  @Option(
      names = "--recipe",
      description = "Change no source, and write the winner to afina.recipe for `afina launch`.")
  private boolean recipe;

  @Override
  public ExitStatus run(Invocation invocation) throws IOException {
    try (OutFolder folder = OutFolder.lockForReading(out.require(invocation))) {
      Optional<ChangeSet> changes = folder.changes();
      List<Path> changedInputs = folder.markIfStale();
      if (!changedInputs.isEmpty()) {
        Report.update(folder);
      }
      OutOption.showWarnings(folder, invocation);
      if (recipe) {
        return writeRecipe(folder, changedInputs, invocation);
      }
      if (changes.isEmpty()) {
        String message = invocation.shown(folder.folder()) + " holds no tuned source to apply";
        invocation.terminal().report(Severity.NOTE, message, "nothing-to-apply");
        if (changedInputs.isEmpty()) {
          tellOfTheRest(folder, invocation);
        }
        return ExitStatus.REFUSED;
      }
      ChangeResult result =
          changedInputs.isEmpty()
              ? invocation.journal().apply(changes.get(), invocation.project())
              : new ChangeResult.Blocked(
                  changedInputs.stream().map(file -> conflict(file, changes.get())).toList());
      ExitStatus status = Direction.APPLY.report(result, invocation);
      if (status.equals(ExitStatus.DONE)) {
        tellOfTheRest(folder, invocation);
      }
      return status;
    }
  }

  private static ExitStatus writeRecipe(
      OutFolder folder, List<Path> changedInputs, Invocation invocation) throws IOException {
    Optional<BuildFile> winner = BuildFile.read(folder);
    Optional<ChangeSet> changes =
        winner.isEmpty() ? Optional.empty() : RecipeChange.of(folder, folder.rootOf(winner.get()));
    if (changes.isEmpty()) {
      invocation
          .terminal()
          .report(
              Severity.NOTE,
              invocation.shown(folder.folder())
                  + " holds no loops or compiler settings for a recipe; run `afina tune`",
              "nothing-to-apply");
      return ExitStatus.REFUSED;
    }
    ExitStatus status =
        Direction.APPLY.report(
            changedInputs.isEmpty()
                ? invocation.journal().apply(changes.get(), invocation.project())
                : new ChangeResult.Blocked(
                    changedInputs.stream().map(file -> conflict(file, changes.get())).toList()),
            invocation);
    if (status.equals(ExitStatus.DONE)) {
      if (winner.get().laidOut() != null) {
        invocation.terminal().result("A recipe cannot hold the winner's layout.");
      }
      if (WholeProgram.read(folder).isPresent()) {
        invocation
            .terminal()
            .result("Only `afina build` follows its steps that drop stores to global arrays.");
      }
      invocation
          .terminal()
          .result(
              "Next: commit it. Build with `afina build`, or with `afina launch` before each"
                  + " compiler, and run `afina check` in CI.");
    }
    return status;
  }

  /** Says what the winner has beside its sources, and how to get that. */
  private void tellOfTheRest(OutFolder folder, Invocation invocation) throws IOException {
    Optional<BuildFile> stored = BuildFile.read(folder);
    if (stored.isEmpty()) {
      return;
    }
    BuildFile winner = stored.get();
    WinnerSettings settings = winner.settings();
    ObservedBuild build = winner.build();
    String script = Shell.path(invocation.shown(folder.pathOf(RunScript.NAME)));
    List<String> lines = new ArrayList<>();
    if (WholeProgram.read(folder).isPresent()) {
      lines.add(
          "A patch cannot drop the winner's stores to global arrays, since a later edit might read"
              + " them. For all of it: afina build"
              + out.typed());
    } else if (build != null && settings.changesBuild()) {
      lines.add(
          "A patch cannot deliver the winner's %s. For all of it: afina build%s"
              .formatted(
                  winner.laidOut() == null ? "compiler settings" : "compiler settings and layout",
                  out.typed()));
      lines.addAll(
          build.ofProject()
              ? PlainFlags.of(
                  settings.compileFrom(folder),
                  build,
                  folder.rootOf(winner),
                  folder.pathOf(OutFolder.HUGE_PAGES))
              : List.of(
                  "Without `afina build`: run this in " + folder.rootOf(winner) + ".",
                  "  " + build.line()));
    } else if (winner.laidOut() != null) {
      Path program = folder.pathOf(Tuning.shippedName(Path.of(winner.laidOut())));
      lines.add(
          "A patch cannot deliver the winner's layout. That is in "
              + invocation.shown(program)
              + ".");
    }
    if (!winner.options().isEmpty()) {
      lines.add(
          "A patch cannot deliver the winner's JVM options. For them: " + script + " java ...");
    }
    if (settings.changesEnvironment()) {
      lines.add(
          "A patch cannot deliver the winner's environment. For it: " + script + " COMMAND...");
      lines.addAll(RunScript.plainVariables(settings));
    }
    lines.forEach(invocation.terminal()::result);
  }

  private static Conflict conflict(Path input, ChangeSet changes) {
    if (!Files.exists(input)) {
      return new Conflict(input, Conflict.Kind.MISSING);
    }
    boolean tuned = changes.changes().stream().anyMatch(change -> change.file().equals(input));
    return new Conflict(input, tuned ? Conflict.Kind.EDITED : Conflict.Kind.STALE);
  }
}
