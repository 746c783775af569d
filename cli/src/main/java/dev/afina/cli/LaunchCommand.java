package dev.afina.cli;

import dev.afina.build.InlinerRecords;
import dev.afina.build.LaunchedCall;
import dev.afina.cli.terminal.Severity;
import dev.afina.exec.BadInput;
import dev.afina.exec.CacheFolder;
import dev.afina.exec.FilePaths;
import dev.afina.exec.process.Supervisor;
import dev.afina.exec.recipe.Recipe;
import dev.afina.exec.recipe.RecipeText;
import dev.afina.ir.Origin;
import dev.afina.loops.recipe.CallSteps;
import dev.afina.loops.recipe.StaleStep;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/**
 * scripts/launch takes the user's call, and comes here with the hidden options for a file with
 * steps.
 */
@Command(
    name = "launch",
    customSynopsis = "afina launch COMPILER ARGS...",
    description = {
      "Call a compiler as afina.recipe says, in the way that ccache is used.",
      "It adds the recipe's settings, and proves each step for the file again under the call's own"
          + " flags. A step that no longer holds leaves the original, with a warning. AFINA_RECIPE"
          + " names another recipe, or is `off`."
    },
    footerHeading = "%nExamples:%n",
    footer = {
      "  make CC='afina launch gcc'",
      "  cmake -B build -DCMAKE_Fortran_COMPILER_LAUNCHER='afina;launch'"
    })
final class LaunchCommand implements Action {
  @Option(names = "--follow", hidden = true)
  private @Nullable Path recipe;

  @Option(names = "--winner", hidden = true)
  private int winner;

  /** Gets the other files that the object now depends on, each ended by a null byte. */
  @Option(names = "--inputs", hidden = true)
  private @Nullable Path inputs;

  /** The user's call, as a line for bash. */
  @Option(names = "--again", hidden = true)
  private String again = "";

  @Parameters(hidden = true)
  private List<String> words = new ArrayList<>();

  @Override
  public ExitStatus run(Invocation invocation) throws IOException, InterruptedException {
    if (recipe == null || inputs == null || words.isEmpty()) {
      throw new BadInput(
          "usage", "name the compiler and its arguments, as in: afina launch gcc -c solver.c");
    }
    Path root = FilePaths.parent(recipe);
    List<Recipe.Step> steps = RecipeText.read(recipe).winners().get(winner).steps();
    InlinerRecords records =
        new InlinerRecords(
            CacheFolder.in(invocation.environment()).resolve("inliners"), invocation.environment());
    try (Supervisor supervisor = invocation.supervisor()) {
      LaunchedCall launched =
          new LaunchedCall(supervisor, invocation.environment(), invocation.directory(), words);
      CallSteps own = new CallSteps(root, steps, launched.call());
      CallSteps.Result tuned = own.follow();
      Optional<Path> object = launched.object();
      LaunchedCall.Result result =
          object.isEmpty()
              ? launched.run(tuned.texts(), tuned.stamps())
              : records.alone(
                  object.get(),
                  () -> {
                    LaunchedCall.Result made = launched.run(tuned.texts(), tuned.stamps());
                    if (made.status() == 0) {
                      tuned
                          .inlined()
                          .forEach((callee, digest) ->
                              records.add(callee, digest, object.get(), launched.call(), again));
                    }
                    return made;
                  });
      if (!result.errors().isEmpty()) {
        invocation.terminal().remark(result.errors().stripTrailing());
      }
      if (result.status() != 0) {
        return new ExitStatus(result.status());
      }
      tuned.stale().forEach(stale -> report(stale, root, invocation));
      result
          .fault()
          .ifPresent(fault ->
              invocation
                  .terminal()
                  .report(
                      Severity.WARNING,
                      invocation.shown(launched.call().sources().getFirst())
                          + " is built without the recipe's steps, since "
                          + fault,
                      "recipe-failed"));
      Files.writeString(
          inputs,
          tuned.inputs().stream()
              .map(file -> file.normalize() + "\0")
              .collect(Collectors.joining()));
      for (Path callee : own.callees()) {
        records.refresh(
            callee,
            invocation.directory(),
            call -> new CallSteps(root, steps, call).digestOf(callee));
      }
      return ExitStatus.DONE;
    }
  }

  /** For a recipe in {@code root}. */
  static void report(StaleStep stale, Path root, Invocation invocation) {
    invocation
        .terminal()
        .report(
            shown(stale.place(), root, invocation),
            Severity.WARNING,
            stale.message(),
            StaleStep.ID);
  }

  /** A {@code place} that a recipe in {@code root} names, as the user is to see it. */
  static String shown(Origin place, Path root, Invocation invocation) {
    return new Origin(
            invocation.shown(root.resolve(place.file())).toString(), place.line(), place.column())
        .toString();
  }
}
