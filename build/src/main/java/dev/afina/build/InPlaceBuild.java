package dev.afina.build;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import dev.afina.exec.BadInput;
import dev.afina.exec.FileKind;
import dev.afina.exec.FilePaths;
import dev.afina.exec.process.Ending;
import dev.afina.exec.process.Foreground;
import dev.afina.exec.process.Shell;
import dev.afina.exec.process.Supervisor;
import dev.afina.exec.recipe.Recipe;
import dev.afina.exec.runner.ObservedBuild;
import dev.afina.exec.trial.CompilerSettings;
import dev.afina.exec.trial.Configuration;
import dev.afina.exec.trial.SourceKind;
import dev.afina.frontend.Language;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * Builds a winner in the user's own folders, with their terminal. It is no trial.
 *
 * @param environment the user's
 * @param hugePages a copy of {@link CompilerSettings#HUGE_PAGES}, if the winner links it
 * @param launcher the words to put before each call of a compiler
 * @param notes hears what is done beside the build line
 */
public record InPlaceBuild(
    Supervisor supervisor,
    Map<String, String> environment,
    Path root,
    ObservedBuild observed,
    Path hugePages,
    List<String> launcher,
    Consumer<String> notes) {

  /** Fails unless all that {@code winner} changes was compiled with it. */
  public void run(Configuration winner) throws IOException, InterruptedException {
    run(winner, false, new CompileLines(root));
  }

  /**
   * Builds a {@code winner} whose sources are right only if the build compiles just what it did in
   * the tuning: the files of {@code tuned}, with their flags. If it does not, it runs again with
   * the sources of {@code patch}.
   *
   * @return whether the program is the whole winner
   */
  public boolean runWhole(
      Configuration winner, Map<String, List<String>> tuned, Configuration patch)
      throws IOException, InterruptedException {
    Map<Path, FileTime> before = programTimes();
    boolean isDone = false;
    try {
      boolean isWhole = runOrPatch(winner, tuned, patch);
      isDone = true;
      return isWhole;
    } finally {
      // Nothing has shown that what a failed build linked is the program that was tuned.
      for (Map.Entry<Path, FileTime> program : programTimes().entrySet()) {
        if (!isDone && !program.getValue().equals(before.get(program.getKey()))) {
          Files.delete(program.getKey());
        }
      }
    }
  }

  /**
   * Has the build compile all of the project's sources again, which leaves the rest to the
   * launcher.
   */
  public void runAfresh() throws IOException, InterruptedException {
    Interposer interposer = new Interposer(supervisor, environment);
    try (Invalidation invalidation = new Invalidation(supervisor.newFolder("hidden"));
        Stream<Path> files = Files.walk(root)) {
      for (Path file : files.filter(each -> Files.isRegularFile(each, NOFOLLOW_LINKS)).toList()) {
        if (file.endsWith(CMakeCache.FILE_NAME)
            && observed.line().contains(root.relativize(FilePaths.parent(file)).toString())) {
          new CMakeCache(FilePaths.parent(file)).followMove(root, environment, notes);
        } else if (SourceKind.of(file).isPresent() && Files.exists(file)) {
          invalidation.touch(file);
        }
      }
      runLine(interposer.throughShims(AddedFlags.NONE, launcher));
    }
    if (interposer.takeCalls().isEmpty()) {
      throw notDone("compile anything");
    }
  }

  private Map<Path, FileTime> programTimes() throws IOException {
    Map<Path, FileTime> times = new HashMap<>();
    for (Path program : resolved(observed.programs())) {
      if (Files.isRegularFile(program, NOFOLLOW_LINKS)) {
        times.put(program, Files.getLastModifiedTime(program));
      }
    }
    return times;
  }

  private boolean runOrPatch(
      Configuration winner, Map<String, List<String>> tuned, Configuration patch)
      throws IOException, InterruptedException {
    CompileLines lines = new CompileLines(root);
    try (Invalidation others = new Invalidation(supervisor.newFolder("hidden"));
        Stream<Path> files = Files.walk(root)) {
      // A source that is new since the tuning shows only if it is compiled again.
      for (Path object : files.filter(file -> file.toString().endsWith(".o")).toList()) {
        others.age(object);
      }
      run(winner, true, lines);
    } finally {
      // After an edit, a plain build must not link what was compiled for the old program.
      for (Path object : resolved(observed.objects())) {
        Invalidation.outdate(object);
      }
    }
    Optional<String> other =
        lines.byFile().keySet().stream()
            .filter(file -> !Objects.equals(lines.byFile().get(file), tuned.get(file)))
            .findFirst();
    if (other.isPresent()) {
      notes.accept(
          other.get()
              + " is not compiled as it was in the tuning, so the build runs again with the patch"
              + " alone");
      run(patch, true, lines);
    }
    return other.isEmpty();
  }

  private void run(Configuration winner, boolean compilesAll, CompileLines lines)
      throws IOException, InterruptedException {
    requireCompilers(winner.compile());
    requireRoom();
    for (Path folder : resolved(observed.cmakeFolders())) {
      new CMakeCache(folder).followMove(root, environment, notes);
    }
    boolean needsShims =
        observed.ofProject()
            && !(observed.compiled().isEmpty() && winner.compiled().equals(Configuration.ORIGINAL));
    // The first release's line for a list of files names the tuned copies itself.
    if (!needsShims && (winner.sources().isEmpty() || observed.compiled().isEmpty())) {
      Map<String, String> variables = new HashMap<>(environment);
      variables.put(Recipe.VARIABLE, Recipe.OFF);
      runLine(variables);
      return;
    }
    Interposer interposer = new Interposer(supervisor, environment);
    for (Map.Entry<String, String> source : winner.sources().entrySet()) {
      interposer.substitutes().put(Path.of(source.getKey()), source.getValue());
    }
    if (needsShims) {
      build(winner, interposer, toCompile(winner, compilesAll), lines);
    } else {
      runLine(interposer.substitutingEverywhere());
    }
    for (String source : winner.sources().keySet()) {
      Path file = Path.of(source);
      if (!interposer.substitutes().wasRead(file) && !isApplied(file, winner)) {
        throw new BadInput(
            "sources-not-compiled",
            "the compiler did not read the tuned copy of %s, as one that is linked statically does not; run `afina apply` first"
                .formatted(root.relativize(file)));
      }
    }
  }

  private static boolean isApplied(Path file, Configuration winner) throws IOException {
    return Files.readString(file, ISO_8859_1).equals(winner.sources().get(file.toString()));
  }

  /** All is built again, since an object that seems up to date may be an earlier winner's. */
  private void build(
      Configuration winner, Interposer interposer, Set<Path> pending, CompileLines lines)
      throws IOException, InterruptedException {
    Map<String, String> variables =
        interposer.throughShims(
            new SettingsFlags(root, hugePages)
                .of(
                    MovedCounts.follow(
                        winner.compile(), root, observed.objects(), supervisor.newFolder("counts")))
                .withLineTables(),
            launcher);
    List<Path> outputs = new ArrayList<>(resolved(observed.objects()));
    outputs.addAll(resolved(observed.programs()));

    try (Invalidation invalidation = new Invalidation(supervisor.newFolder("hidden"))) {
      for (Path output : outputs) {
        invalidation.age(output);
      }
      compile(variables, interposer, pending, lines);
      if (pending.isEmpty() && hasLinked(winner, invalidation)) {
        return;
      }
      notes.accept("the build took some files for up to date, so it runs once more");
      for (Path output : outputs) {
        invalidation.hideIfStillOld(output);
      }
      for (Path source : pending) {
        invalidation.touch(source);
      }
      compile(variables, interposer, pending, lines);
      if (!pending.isEmpty()) {
        throw notDone(
            "compile "
                + root.relativize(pending.iterator().next())
                + (pending.size() > 1 ? " and " + (pending.size() - 1) + " more" : ""));
      }
      if (!hasLinked(winner, invalidation)) {
        throw notDone("link " + observed.programs().getFirst());
      }
    }
  }

  private Set<Path> toCompile(Configuration winner, boolean all) {
    Set<Path> files = new TreeSet<>();
    winner.sources().keySet().forEach(source -> files.add(FilePaths.real(Path.of(source))));
    boolean changesHeader = files.removeIf(file -> Language.ofHeader(file).isPresent());
    if (all || changesHeader || !winner.compile().withoutLinking().equals(CompilerSettings.USERS)) {
      resolved(observed.compiled()).forEach(source -> files.add(FilePaths.real(source)));
    }
    return files;
  }

  /** Runs the line, and takes what it has compiled out of {@code pending}. */
  private void compile(
      Map<String, String> variables, Interposer interposer, Set<Path> pending, CompileLines lines)
      throws IOException, InterruptedException {
    runLine(variables);
    for (CompilerCall call : interposer.takeCalls()) {
      if (!call.failed()) {
        call.sources().stream().map(FilePaths::real).forEach(pending::remove);
        call.sources().forEach(source -> lines.add(source, call.flags()));
      }
    }
  }

  private void runLine(Map<String, String> variables) throws IOException, InterruptedException {
    Ending ending =
        Ending.of(new Foreground(Shell.running(observed.line()), root, variables).run());
    if (!ending.succeeded()) {
      throw new BadInput("build-failed", "`" + observed.line() + "` " + ending.phrase());
    }
  }

  private boolean hasLinked(Configuration winner, Invalidation invalidation) throws IOException {
    for (Path program : resolved(observed.programs())) {
      if (invalidation.isFresh(program)) {
        return true;
      }
    }
    // Objects that were compiled again are linked again, wherever the environment sends them.
    return observed.programs().isEmpty()
        || !toCompile(winner, false).isEmpty()
        || winner.compile().equals(CompilerSettings.USERS);
  }

  private BadInput notDone(String what) {
    return new BadInput(
        "sources-not-compiled",
        ("`%s` was not seen to %s, so the program lacks a part of the winner; clean the build, and"
                + " use the environment and the compilers of the tuning")
            .formatted(observed.line(), what));
  }

  private void requireCompilers(CompilerSettings settings) {
    for (String compiler : new TreeSet<>(settings.compilers().values())) {
      if (Interposer.onPath(compiler, environment).isEmpty()) {
        throw new BadInput(
            "missing-tool",
            "the winner needs the compiler "
                + compiler
                + ", which is not on PATH; install it, or tune again here");
      }
    }
  }

  /** Afina chose the name of a program that is a list of files, so it may be taken. */
  private void requireRoom() throws IOException {
    for (Path program : observed.ofProject() ? List.<Path>of() : resolved(observed.programs())) {
      if (Files.exists(program, NOFOLLOW_LINKS) && FileKind.of(program) != FileKind.ELF) {
        throw new BadInput(
            "file-in-the-way", program + " is no program, and would be replaced; move it away");
      }
    }
  }

  private List<Path> resolved(List<String> names) {
    return names.stream().map(name -> root.resolve(name).normalize()).toList();
  }
}
