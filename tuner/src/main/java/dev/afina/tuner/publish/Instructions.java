package dev.afina.tuner.publish;

import dev.afina.exec.FilePaths;
import dev.afina.exec.process.Shell;
import dev.afina.exec.runner.ObservedBuild;
import dev.afina.exec.runner.Program;
import dev.afina.exec.workload.Run;
import dev.afina.tuner.Delivery;
import dev.afina.tuner.Tuning;
import dev.afina.tuner.out.BuildFile;
import dev.afina.tuner.out.OutFolder;
import dev.afina.tuner.out.RunScript;
import dev.afina.tuner.out.WinnerSettings;
import dev.afina.tuner.race.Speedup;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The lines of the summary that say how to put a stored winner to use, and their commands. */
final class Instructions {
  private final Program program;
  private final OutFolder out;
  private final Path directory;
  private final Path root;
  private final List<String> lines = new ArrayList<>();
  private final List<String> next = new ArrayList<>();

  /** The commands are for the user's working folder, {@code directory}. */
  Instructions(Program program, OutFolder out, Path directory) {
    this.program = program;
    this.out = out;
    this.directory = directory;
    root = program.workload().root();
  }

  /** Afina's {@code command}, for this out folder. */
  String afina(String command) {
    boolean isUsual =
        out.folder().equals(directory.resolve(OutFolder.USUAL))
            || (program.buildsInPlace() && out.folder().equals(root.resolve(OutFolder.USUAL)));
    return "afina "
        + command
        + (isUsual ? "" : " --out " + Shell.quoted(shown(out.folder()).toString()));
  }

  void tellOfEarlierWinner() {
    out.earlierWinner().ifPresent(lines::add);
  }

  /** {@code buildLine} is the result's {@code build}. */
  void tellOf(Tuning tuning, BuildFile winner, String buildLine, List<Delivery> deliveries)
      throws IOException {
    WinnerSettings settings = winner.settings();
    ObservedBuild build = winner.build();
    if (build != null && program.isCompiled()) {
      tellOfShares(tuning);
      if (winner.processor() != null) {
        lines.add(
            "It needs this processor (%s), since it adds -march=native."
                .formatted(winner.processor()));
      }
      tellOfBuild(tuning, settings, buildLine);
    }
    tellOfRun(tuning, winner);
    for (Delivery delivery : deliveries) {
      delivery.command(shown(out.pathOf(delivery.names().getFirst()))).ifPresent(this::run);
    }
    if (program.buildsInPlace() && out.isOfWinner(OutFolder.RECIPE)) {
      lines.add("To keep it as your code changes: " + afina("apply --recipe"));
    }
    if (settings.changesBuild() && tuning.separatePatch().isEmpty()) {
      lines.addAll(program.plainFlags(settings.compileFrom(out), out.pathOf(OutFolder.HUGE_PAGES)));
    }
    lines.addAll(RunScript.plainVariables(settings));
  }

  private void tellOfShares(Tuning tuning) {
    Optional<Speedup> patch = PatchSpeedup.of(tuning);
    if (tuning.separatePatch().isPresent()) {
      lines.add(
          "It drops stores to global arrays that this program never reads. A later edit might, so"
              + " only `afina build` does that.");
    }
    if (tuning.patched().isEmpty()) {
      lines.add(
          (tuning.winner().sources().isEmpty() ? "No source changes" : "Nothing else was confirmed")
              + ", so the patch is empty and gains nothing.");
    } else if (!patch.equals(Optional.ofNullable(tuning.whole().speedup()))) {
      lines.add(
          patch
              .map(alone -> "The patch alone: " + alone.phrase() + ".")
              .orElse("The patch alone brings only a part of this."));
    }
  }

  private void tellOfBuild(Tuning tuning, WinnerSettings settings, String buildLine) {
    boolean hasPatch = !tuning.patched().isEmpty();
    boolean needsAfina = settings.changesBuild() || tuning.separatePatch().isPresent();
    String apply = afina("apply");
    List<String> steps;
    if (!program.buildsInPlace() || needsAfina) {
      steps = List.of(buildLine);
    } else {
      steps = hasPatch ? List.of(apply, fromRoot(buildLine)) : List.of(fromRoot(buildLine));
    }
    lines.add("Build: " + String.join(" && ", steps));
    next.addAll(steps);
    if (hasPatch) {
      Path patch = shown(out.pathOf(OutFolder.PATCH));
      boolean isOptional = program.buildsInPlace() && needsAfina;
      lines.add(
          isOptional
              ? "That changes no source file. To keep the new loops, read %s, then `%s`."
                  .formatted(patch, apply)
              : "Next: read %s, then `%s`.".formatted(patch, apply));
      if (!program.buildsInPlace()) {
        next.add(apply);
      }
    }
  }

  private void tellOfRun(Tuning tuning, BuildFile winner) {
    boolean needsScript = winner.settings().changesEnvironment();
    Path script = out.pathOf(RunScript.NAME);
    if (tuning.winner().executable() != null) {
      Path original = program.workload().executable().orElseThrow();
      String shipped = Shell.path(shown(out.pathOf(Tuning.shippedName(original))));
      if (tuning.movable()) {
        run((needsScript ? Shell.path(shown(script)) + " " : "") + shipped + " ...");
        return;
      }
      lines.add(
          "It works only in the original's place, so the copy in the out folder is not"
              + " executable.");
      if (winner.build() == null) {
        String install = "cp " + shipped + " " + Shell.quoted(shown(original).toString());
        lines.add("Install: " + install);
        next.add(install);
      }
    }
    if (needsScript) {
      run(fromRoot(Shell.path(FilePaths.relativeIfInside(root, script)) + " " + firstRun(winner)));
    }
  }

  /** As words that the script can take. */
  private String firstRun(BuildFile winner) {
    Run run = program.workload().runs().getFirst();
    String command = run.label().strip();
    ObservedBuild build = winner.build();
    if (build != null && !build.ofProject()) {
      return Shell.path(Path.of(build.programs().getFirst()))
          + command.substring(run.programWord().length());
    }
    if (!root.resolve(run.directory()).normalize().equals(root)) {
      return Shell.line(Shell.running("cd " + Shell.quoted(run.directory()) + " && " + command));
    }
    boolean isSimple =
        String.join(" ", run.words()).equals(command) && command.startsWith(run.programWord());
    return isSimple ? command : Shell.line(Shell.running(command));
  }

  private String fromRoot(String command) {
    return (root.equals(FilePaths.real(directory))
            ? ""
            : "cd " + Shell.quoted(root.toString()) + " && ")
        + command;
  }

  private void run(String command) {
    lines.add("Run: " + command);
    next.add(command);
  }

  private Path shown(Path path) {
    return FilePaths.relativeIfInside(directory, path);
  }

  List<String> lines() {
    return List.copyOf(lines);
  }

  List<String> next() {
    return List.copyOf(next);
  }
}
