package dev.afina.build;

import dev.afina.exec.FileKind;
import dev.afina.exec.FilePaths;
import dev.afina.exec.process.Completion;
import dev.afina.exec.process.Footprint;
import dev.afina.exec.process.Shell;
import dev.afina.exec.runner.BuildContext;
import dev.afina.exec.runner.PathMentions;
import dev.afina.exec.sandbox.Level;
import dev.afina.exec.sandbox.Sandbox;
import dev.afina.exec.sandbox.Snapshot;
import dev.afina.exec.trial.Build;
import dev.afina.exec.trial.SourceKind;
import dev.afina.exec.workload.Project;
import dev.afina.exec.workload.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Freezes a project's sources, and runs its build line in the sandbox with the shims on PATH. */
final class ProjectBuild {
  private final Project project;
  private final ProjectScan scan;
  private final SourceStore store;
  private final Map<Path, Path> frozen;
  private final BuildTools tools;
  private final Shims shims;
  private final Map<String, String> preloading;
  private final CompileCache compileCache;
  private final boolean keepsLinks;

  /** For each frozen file by its real folder, the paths by which the project leads to it. */
  private final Map<Path, List<Path>> aliases;

  /**
   * One run of the build line.
   *
   * @param calls how it compiled each file, by {@link FilePaths#withRealParent}
   */
  record Result(Build build, Snapshot files, Map<Path, CompilerCall> calls, Footprint footprint) {
    Optional<CompilerCall> callFor(Path source) {
      return Optional.ofNullable(calls.get(FilePaths.withRealParent(source)));
    }
  }

  ProjectBuild(BuildContext context, Project project) throws IOException {
    this.project = project;
    scan = new ProjectScan(context, project);
    store = new SourceStore(context);
    frozen = store.freeze(scan.inputs());
    aliases = frozen.keySet().stream().collect(Collectors.groupingBy(FilePaths::withRealParent));
    List<Path> named = new ArrayList<>(scan.outside());
    named.addAll(PathMentions.inRuns(project.workload()));
    named.addAll(otherNamesOfRoot(context));
    named.removeIf(path -> path.startsWith(project.root()));
    tools = new BuildTools(context, context.sandbox(List.of(project.root()), List.of(), named));
    shims = new Shims(context.supervisor(), context.environment());
    // It finds the calls of a compiler that the build names by its path.
    preloading = new InterposeLibrary(context.supervisor(), context.environment()).variables();
    compileCache = CompileCache.open(tools);
    keepsLinks = tools.sandbox().level() == Level.OVERLAY;
  }

  /** The paths by which the user's commands reach the project through a symbolic link. */
  private List<Path> otherNamesOfRoot(BuildContext context) {
    return Stream.of(
            Stream.of(project.build(), context.environment().getOrDefault("PWD", "")),
            project.runs().stream().map(Run::command),
            project.runs().stream().flatMap(run -> run.environment().values().stream()))
        .flatMap(texts -> texts.flatMap(text -> PathMentions.absolute(text).stream()))
        .flatMap(FilePaths::upFrom)
        .distinct()
        .filter(path -> FilePaths.real(path).equals(project.root()))
        .toList();
  }

  BuildTools tools() {
    return tools;
  }

  SourceStore store() {
    return store;
  }

  /** The frozen C, C++ and Fortran files. */
  List<Path> code() {
    return frozen.keySet().stream().filter(path -> SourceKind.of(path).isPresent()).toList();
  }

  /** What the first build starts from, with the CMake folders that it relies on configured. */
  Snapshot prepare() throws IOException {
    Set<Path> gone = new HashSet<>(scan.leftovers());
    // An old program would pass for one that the build has left.
    project.program().ifPresent(gone::add);
    Snapshot files =
        holding(store.freeze(scan.fromTheFuture())).then(holding(frozen)).without(gone);
    for (CMakeCache cache : scan.caches()) {
      if (project.build().contains(project.root().relativize(cache.folder()).toString())) {
        List<String> command = cache.configureCommand(tools.sandbox()::inside, shims::shimFor);
        // If this fails, so does the build, which then says why.
        files =
            run(
                    command,
                    cache.folder(),
                    shims.adding(AddedFlags.NONE, List.of()),
                    files,
                    tools.context().budget().remaining())
                .files();
      }
    }
    return files;
  }

  /** The change that gives the user's files these stored contents. */
  Snapshot holding(Map<Path, Path> contents) {
    Map<Path, Path> files = new HashMap<>();
    contents.forEach((path, stored) -> placesOf(path).forEach(place -> files.put(place, stored)));
    return Snapshot.of(files);
  }

  /** A linked folder stays a link under an overlay, and is a folder of its own in a copy. */
  private List<Path> placesOf(Path path) {
    Path real = FilePaths.withRealParent(path);
    return keepsLinks ? List.of(real) : aliases.getOrDefault(real, List.of(path));
  }

  /** The stored contents of one of the user's files, if {@code files} has any. */
  Optional<Path> stored(Path path, Snapshot files) {
    return placesOf(path).stream().map(files.files()::get).filter(Objects::nonNull).findFirst();
  }

  /** Makes every object stale, whether the user left it or a build with other flags did. */
  Snapshot withAllCodeTouched(Snapshot files, Set<Path> generated) throws IOException {
    Map<Path, Path> touched = new HashMap<>();
    for (Path path : Stream.concat(code().stream(), generated.stream().sorted()).toList()) {
      Optional<Path> stored = stored(path, files).filter(Files::isRegularFile);
      if (stored.isPresent()) {
        touched.put(path, store.touched(stored.get()));
      }
    }
    Set<Path> ofFpm =
        files.folders().stream().filter(BuildSystem::isBuiltByFpm).collect(Collectors.toSet());
    return files.then(holding(touched)).without(ofFpm);
  }

  /**
   * The frozen files that are the user's own, since the build from {@code before} left them alone.
   */
  Map<Path, Path> frozenAndKept(Snapshot before, Snapshot after) {
    Map<Path, Path> kept = new TreeMap<>(frozen);
    kept.keySet()
        .removeIf(path ->
            !stored(path, before).equals(stored(path, after))
                || scan.caches().stream().anyMatch(cache -> cache.holds(path)));
    return kept;
  }

  /** The frozen copy of {@code path}, if it holds what {@code file} does. */
  Optional<Path> frozenIfEqual(Path path, Path file) throws IOException {
    Path copy = frozen.get(path);
    return copy != null && Files.mismatch(copy, file) < 0 ? Optional.of(copy) : Optional.empty();
  }

  boolean isFrozen(Path real) {
    return aliases.containsKey(real);
  }

  /** {@code files} for a reader that follows no links. */
  Snapshot withAliases(Snapshot files) {
    Map<Path, Path> all = new HashMap<>(files.files());
    frozen.keySet().forEach(path -> stored(path, files).ifPresent(stored -> all.put(path, stored)));
    return new Snapshot(all, files.folders(), files.deleted());
  }

  /** Has the next build link again. */
  Snapshot withoutLinked(Snapshot files) {
    Set<Path> linked = new HashSet<>(linkedIn(files));
    // Elsewhere a build keeps its tools, but may also link what it then copies here.
    Optional<Path> name = project.program().map(Path::getFileName);
    linked.removeIf(
        path -> !path.startsWith(project.root()) && name.filter(path::endsWith).isEmpty());
    return files.without(linked);
  }

  /** The executables and shared libraries that builds have linked. */
  static Set<Path> linkedIn(Snapshot files) {
    return files.files().entrySet().stream()
        .filter(
            file -> !file.getKey().toString().matches(".*/(CMakeFiles|meson-private)/.*|.*\\.o"))
        .filter(
            file -> Files.isExecutable(file.getValue()) && FileKind.ELF.matches(file.getValue()))
        .map(Map.Entry::getKey)
        .collect(Collectors.toSet());
  }

  /**
   * How each file was compiled. A call that succeeded comes first, since some builds retry. One
   * that reads the user's file instead of its copy would never see a change, and is left out.
   */
  private Map<Path, CompilerCall> callsIn(List<CompilerCall> calls) {
    Sandbox sandbox = tools.sandbox();
    boolean inPlace = sandbox.inside(project.root()).equals(project.root());
    Map<Path, CompilerCall> bySource = new TreeMap<>();
    for (CompilerCall call : calls) {
      for (Path source : call.sources()) {
        Path users = Path.of(sandbox.inUsersTerms(source.toString()));
        if (inPlace || !users.equals(source)) {
          bySource.merge(
              FilePaths.withRealParent(users),
              call.mapped(sandbox::inUsersTerms),
              (one, other) -> one.failed() ? other : one);
        }
      }
    }
    return bySource;
  }

  /**
   * Hides the sources and objects that the user has added or made since the start. Several threads
   * may call it at once if the sandbox {@link Sandbox#separatesFiles}.
   */
  Result run(Snapshot files, AddedFlags flags, double limitSeconds) throws IOException {
    List<String> line = Shell.running(tools.sandbox().inside(project.build()));
    Set<Path> hidden = new HashSet<>();
    for (Path file : scan.changedSince()) {
      if (stored(file, files).isEmpty()) {
        hidden.addAll(placesOf(file));
      }
    }
    Snapshot seen = files.without(hidden);
    return run(
        line, project.root(), shims.adding(flags, compileCache.launcher()), seen, limitSeconds);
  }

  private Result run(
      List<String> words,
      Path directory,
      Map<String, String> variables,
      Snapshot files,
      double limitSeconds)
      throws IOException {
    Path logs = tools.context().supervisor().newFolder("calls");
    Map<String, String> all = new HashMap<>(preloading);
    all.putAll(variables);
    Sandbox.Confined result =
        tools.run(
            words,
            directory,
            Shims.loggingIn(logs, all),
            files,
            List.of(logs, compileCache.folder()),
            limitSeconds);
    Completion completion = result.completion();
    return new Result(
        completion.ending().succeeded()
            ? new Build.Made(completion.seconds())
            : new Build.Failed(
                completion.ending(), tools.sandbox().inUsersTerms(completion.errors())),
        files.then(result.written()),
        callsIn(Shims.takeCalls(logs)),
        Footprint.of(completion));
  }
}
