package dev.afina.build;

import static java.util.Objects.requireNonNull;
import static java.util.function.Predicate.not;

import dev.afina.exec.BadInput;
import dev.afina.exec.FilePaths;
import dev.afina.exec.Parallel;
import dev.afina.exec.process.Ending;
import dev.afina.exec.runner.BuildContext;
import dev.afina.exec.runner.ObservedBuild;
import dev.afina.exec.sandbox.Sandbox;
import dev.afina.exec.sandbox.Snapshot;
import dev.afina.exec.trial.Build;
import dev.afina.exec.trial.CompilerSettings;
import dev.afina.exec.trial.Configuration;
import dev.afina.exec.workload.Project;
import dev.afina.exec.workload.Workload;
import dev.afina.frontend.Compilation;
import dev.afina.frontend.SourceFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A program that its own build system builds. */
final class ProjectProgram implements SourceProgram {
  private static final int MOST_BUILDS_AT_ONCE = 4;

  private final BuildContext context;
  private final Project project;
  private final ProjectBuild builder;
  private final ProjectBuild.Result original;
  private final Snapshot usersJars;
  private final Map<Path, Path> frozen;
  private final Optional<SourceView> view;
  private final List<Source> sources = new ArrayList<>();
  private final Map<Path, List<String>> flags = new LinkedHashMap<>();
  private final Toolchain toolchain;
  private final ProbeRuntime probes;
  private final SequencedMap<Configuration, ProjectBuild.Result> builds = new LinkedHashMap<>();

  /**
   * How {@code wanted} is to be built from what the build of {@code base} has left.
   *
   * @param files those of {@code base}, with all that is to be compiled again made newer
   */
  private record Plan(
      Configuration wanted,
      Configuration base,
      Snapshot files,
      Set<Path> rewritten,
      AddedFlags flags) {}

  /** Builds the project as it is; a failure is {@link BadInput}. */
  ProjectProgram(BuildContext context, Project project) throws IOException {
    this.context = context;
    this.project = project;
    builder = new ProjectBuild(context, project);
    List<Path> changeable = changeable();
    Snapshot start = builder.withAllCodeTouched(builder.prepare(), Set.of());
    original = builder.run(start, AddedFlags.NONE.withLineTables(), context.budget().remaining());
    if (original.build() instanceof Build.Failed failed) {
      throw failed.asBadInput(context.budget());
    }
    failuresIn(original)
        .findFirst()
        .map(this::hiddenErrorMessage)
        .ifPresent(context.progress()::note);
    requireProgram(original.files());
    builds.put(Configuration.ORIGINAL, original);
    usersJars = RebuiltJars.usersOwn(original.files(), context.supervisor());
    frozen = builder.frozenAndKept(start, original.files());
    view = changeable.isEmpty() ? Optional.empty() : Optional.of(readSources(changeable));
    for (Source source : sources) {
      // A source that the build touched but did not change still counts as frozen.
      builder
          .frozenIfEqual(source.path(), source.file().location())
          .ifPresent(copy -> frozen.put(source.path(), copy));
    }
    Map<Path, Compilation> compilations = new TreeMap<>();
    original
        .calls()
        .forEach((path, call) -> {
          if (!call.failed() && isTheProjects(path)) {
            compilations.put(
                path,
                new Compilation(
                    List.of(call.compiler()), call.flags(), call.directory(), List.of()));
          }
        });
    toolchain = new Toolchain(builder.tools(), original::files, compilations);
    probes = new ProbeRuntime(builder.tools(), toolchain, original.files());
  }

  /** CMake and configure also compile small programs, to try the compiler. */
  private boolean isTheProjects(Path source) {
    return builder.isFrozen(source)
        || (builder.stored(source, original.files()).isPresent()
            && !CompileLines.isTrialOfTheCompiler(source));
  }

  private List<Path> changeable() {
    List<Path> matching =
        builder.code().stream()
            .filter(path -> project.mayChange(project.root().relativize(path)))
            .toList();
    if (matching.isEmpty() && !project.sources().isEmpty()) {
      throw new BadInput(
          "no-sources",
          "no C, C++ or Fortran file in "
              + project.root()
              + " matches `sources` = "
              + project.sources());
    }
    return matching;
  }

  private SourceView readSources(List<Path> changeable) throws IOException {
    Set<Path> directories =
        original.calls().values().stream().map(CompilerCall::directory).collect(Collectors.toSet());
    SourceView made =
        new SourceView(context, builder.withAliases(original.files()).withFolders(directories));
    Set<Path> seen = new HashSet<>();
    List<Path> compiled =
        Stream.concat(changeable.stream(), builder.code().stream())
            .filter(path -> original.callFor(path).isPresent())
            .filter(path -> seen.add(FilePaths.withRealParent(path)))
            .sorted()
            .toList();

    for (Path path : compiled.stream().filter(Set.copyOf(changeable)::contains).toList()) {
      CompilerCall call = original.callFor(path).orElseThrow();
      flags.put(path, call.flags());
      if (isTooLarge(path, made)) {
        continue;
      }
      List<Path> companions = compiled.stream().filter(other -> !other.equals(path)).toList();
      sources.add(
          made.of(
              path,
              path,
              new Compilation(
                  List.of(call.compiler()), call.flags(), call.directory(), companions)));
    }
    int compiledCount = flags.size();
    addHeaders(compiled, made);
    if (flags.isEmpty()) {
      throw new BadInput(
          "sources-not-compiled",
          "`"
              + project.build()
              + "` was not seen to compile any of `sources`. Afina must know its compiler by"
              + " name, as it does gcc or mpif90"
              + (sandbox().inside(project.root()).equals(project.root())
                  ? ""
                  : ", and the build must name its files by relative paths, since it runs in a copy"
                      + " here"));
    }
    if (compiledCount < changeable.size()) {
      context
          .progress()
          .note(
              "the build does not compile "
                  + (changeable.size() - compiledCount)
                  + " of the files in `sources`, so they are left alone");
    }
    return made;
  }

  /**
   * Each is read in the largest file that includes it, which is the likeliest to instantiate its
   * templates.
   */
  private void addHeaders(List<Path> compiled, SourceView files) throws IOException {
    for (Map.Entry<Path, List<Path>> header : CxxHeaders.includersOf(frozen, compiled).entrySet()) {
      Path path = header.getKey();
      if (project.mayChange(project.root().relativize(path)) && !isTooLarge(path, files)) {
        List<Path> includers =
            header.getValue().stream()
                .sorted(Comparator.comparingLong(file -> -files.locationOf(file).toFile().length()))
                .toList();
        CompilerCall call = original.callFor(includers.getFirst()).orElseThrow();
        Source read =
            files.of(
                path,
                path,
                new Compilation(
                    List.of(call.compiler()),
                    call.flags(),
                    call.directory(),
                    includers.subList(0, 1)));
        flags.put(path, call.flags());
        sources.add(new Source(path, read.file(), read.compilation(), includers));
      }
    }
  }

  /** Such a file, as SQLite's amalgamation is, can still gain from other settings. */
  private boolean isTooLarge(Path source, SourceView files) throws IOException {
    boolean tooLarge = Files.size(files.locationOf(source)) > SourceFiles.MAX_MEBIBYTES << 20;
    if (tooLarge) {
      context
          .progress()
          .refuse(
              "file-too-large",
              "%s is larger than %d MiB, so its loops are left alone"
                  .formatted(project.root().relativize(source), SourceFiles.MAX_MEBIBYTES));
    }
    return tooLarge;
  }

  private void requireProgram(Snapshot files) {
    for (Path program : project.program().stream().toList()) {
      if (builder.stored(program, files).filter(not(Files::isSymbolicLink)).isEmpty()) {
        throw new BadInput(
            "no-program",
            "`%s` left no file %s; `program` names the executable that it links, and no link to it"
                .formatted(project.build(), project.root().relativize(program)));
      }
    }
  }

  /** The files that the compiler refused, though the build went on. */
  private Stream<Path> failuresIn(ProjectBuild.Result result) {
    return result.calls().entrySet().stream()
        .filter(call -> call.getValue().failed() && builder.isFrozen(call.getKey()))
        .map(Map.Entry::getKey);
  }

  private String hiddenErrorMessage(Path failure) {
    return "`%s` exits with status 0 after an error of the compiler, in the call for %s"
        .formatted(project.build(), project.root().relativize(failure));
  }

  @Override
  public List<Build> build(List<Configuration> configurations, double limitSeconds)
      throws IOException {
    Map<Configuration, Build> made = new HashMap<>();
    List<Plan> plans = new ArrayList<>();
    for (Configuration wanted :
        configurations.stream().map(Configuration::compiled).distinct().toList()) {
      ProjectBuild.Result known = builds.get(wanted);
      if (known == null) {
        plans.add(plan(wanted));
      } else {
        made.put(wanted, known.build());
      }
    }
    int atOnce = atOnce(plans);
    // Builds that share the machine may each take as long as all of them would in turn.
    List<ProjectBuild.Result> results =
        Parallel.map(
            plans,
            atOnce,
            plan ->
                builder.run(
                    plan.files(),
                    plan.flags(),
                    Math.min(limitSeconds * atOnce, context.budget().remaining())));
    for (int index = 0; index < plans.size(); index++) {
      made.put(plans.get(index).wanted(), checked(plans.get(index), results.get(index)));
    }
    return configurations.stream().map(each -> requireNonNull(made.get(each.compiled()))).toList();
  }

  @Override
  public int buildsAtOnce() {
    return roomFor(1);
  }

  private int atOnce(List<Plan> plans) {
    if (plans.size() <= 1) {
      return 1;
    }
    int mostCompilations =
        plans.stream()
            .mapToInt(plan ->
                compilesAlike(plan.base().compile(), plan.wanted().compile())
                    ? plan.rewritten().size()
                    : toolchain.calls().size())
            .max()
            .orElseThrow();
    return Math.min(plans.size(), roomFor(mostCompilations));
  }

  /** A build that was parallel keeps as many cores busy again, if it has enough to compile. */
  private int roomFor(int compilations) {
    return sandbox().separatesFiles()
        ? Math.min(
            MOST_BUILDS_AT_ONCE, original.footprint().limitedTo(compilations).copiesThatFit())
        : 1;
  }

  private static boolean compilesAlike(CompilerSettings one, CompilerSettings other) {
    return one.withoutLinking().equals(other.withoutLinking());
  }

  /** The latest of the builds that leave the least to compile and link, or else the original. */
  private Configuration nearestTo(Configuration wanted) {
    return builds.sequencedKeySet().reversed().stream()
        .filter(built -> compilesAlike(built.compile(), wanted.compile()))
        .min(
            Comparator.comparingLong((Configuration built) ->
                    differing(built, wanted).stream()
                        .mapToLong(source -> 1L + source.textIn(wanted).length())
                        .sum())
                .thenComparing(built -> !built.compile().equals(wanted.compile())))
        .orElse(Configuration.ORIGINAL);
  }

  private List<Source> differing(Configuration one, Configuration other) {
    return sources.stream()
        .filter(source -> !source.textIn(one).equals(source.textIn(other)))
        .toList();
  }

  private Plan plan(Configuration wanted) throws IOException {
    CompilerSettings settings = wanted.compile();
    Configuration base = nearestTo(wanted);
    Snapshot files = filesOf(base);
    if (!compilesAlike(base.compile(), settings)) {
      files =
          builder.withAllCodeTouched(
              files, compiledFiles().filter(not(builder::isFrozen)).collect(Collectors.toSet()));
    }
    if (!base.compile().equals(settings)) {
      files = builder.withoutLinked(files);
    }
    Map<Path, Path> rewritten = new TreeMap<>();
    Set<Path> toCompile = new TreeSet<>();
    for (Source source : differing(base, wanted)) {
      rewritten.put(source.path(), builder.store().written(source.textIn(wanted)));
      toCompile.addAll(source.includers().isEmpty() ? List.of(source.path()) : source.includers());
    }
    // A Makefile may not know which files depend on a header.
    for (Path includer : toCompile.stream().filter(not(rewritten::containsKey)).toList()) {
      rewritten.put(
          includer, builder.store().touched(builder.stored(includer, files).orElseThrow()));
    }
    return new Plan(
        wanted,
        base,
        files.then(builder.holding(rewritten)),
        toCompile,
        probes.flagsFor(settings, sandbox().inside(project.root())));
  }

  /** Keeps {@code result}, if it really is a build of what was planned. */
  private Build checked(Plan plan, ProjectBuild.Result result) {
    CompilerSettings settings = plan.wanted().compile();
    if (result.build() instanceof Build.Failed) {
      return result.build();
    }
    // The program of an earlier build would still be there, and pass for this one.
    Set<Path> failing = failuresIn(original).collect(Collectors.toSet());
    Optional<Path> broken = failuresIn(result).filter(not(failing::contains)).findFirst();
    if (broken.isPresent()) {
      return new Build.Failed(Ending.of(1), hiddenErrorMessage(broken.get()));
    }
    for (Path path : plan.rewritten()) {
      if (result.callFor(path).isEmpty()) {
        throw new BadInput(
            "sources-not-compiled",
            "`%s` did not compile %s again after it changed; a rule lacks it as a prerequisite"
                .formatted(project.build(), path));
      }
    }
    Optional<Path> stale =
        compiledFiles().filter(path -> result.callFor(path).isEmpty()).findFirst();
    if (stale.isPresent()
        && !compilesAlike(plan.base().compile().withMode(settings.mode()), settings)) {
      return new Build.Failed(
          Ending.of(1),
          "error: `%s` does not compile %s again when it is newer than its object"
              .formatted(project.build(), stale.get()));
    }
    requireProgram(result.files());
    builds.put(
        plan.wanted(),
        new ProjectBuild.Result(result.build(), result.files(), Map.of(), result.footprint()));
    return result.build();
  }

  private Stream<Path> compiledFiles() {
    return toolchain.calls().stream().map(Toolchain.Call::source);
  }

  @Override
  public Snapshot filesOf(Configuration configuration) {
    return requireNonNull(builds.get(configuration.compiled()), "not built")
        .files()
        .then(usersJars);
  }

  @Override
  public Workload workload() {
    return project.workload();
  }

  @Override
  public Sandbox sandbox() {
    return builder.tools().sandbox();
  }

  @Override
  public List<Source> sources() {
    return List.copyOf(sources);
  }

  @Override
  public String inUsersTerms(String text) {
    return view.map(it -> it.inUsersTerms(text)).orElse(text);
  }

  @Override
  public Map<Path, Path> frozen() {
    return Collections.unmodifiableMap(frozen);
  }

  @Override
  public Toolchain toolchain() {
    return toolchain;
  }

  @Override
  public Optional<Path> clockLibrary() throws IOException {
    return Optional.of(probes.clockLibrary());
  }

  @Override
  public Map<Path, List<String>> flags() {
    return Collections.unmodifiableMap(flags);
  }

  @Override
  public Map<String, List<String>> compileLines() {
    CompileLines lines = new CompileLines(project.root());
    toolchain.calls().forEach(call -> lines.add(call.source(), call.flags()));
    return lines.byFile();
  }

  @Override
  public String buildCommand(Map<Path, Path> copies) {
    return project.build();
  }

  @Override
  public Optional<ObservedBuild> observedBuild() {
    // A file that the build generates may have another name next time.
    List<Toolchain.Call> calls =
        toolchain.calls().stream().filter(call -> builder.isFrozen(call.source())).toList();
    return Optional.of(BuildOutputs.of(project.root(), project.build(), calls, original.files()));
  }

  @Override
  public List<String> plainFlags(CompilerSettings settings, Path hugePages) {
    return PlainFlags.of(settings, observedBuild().orElseThrow(), project.root(), hugePages);
  }

  @Override
  public boolean buildsInPlace() {
    return true;
  }
}
