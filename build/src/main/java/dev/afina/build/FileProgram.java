package dev.afina.build;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;

import dev.afina.exec.Digest;
import dev.afina.exec.process.Completion;
import dev.afina.exec.process.Shell;
import dev.afina.exec.runner.BuildContext;
import dev.afina.exec.runner.ObservedBuild;
import dev.afina.exec.runner.PathMentions;
import dev.afina.exec.sandbox.Sandbox;
import dev.afina.exec.sandbox.Snapshot;
import dev.afina.exec.trial.Build;
import dev.afina.exec.trial.BuildMode;
import dev.afina.exec.trial.CompilerSettings;
import dev.afina.exec.trial.Configuration;
import dev.afina.exec.trial.SourceKind;
import dev.afina.exec.workload.Run;
import dev.afina.exec.workload.Workload;
import dev.afina.frontend.Compilation;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Gatherers;

/** A program that is a list of files, which Afina compiles itself. */
final class FileProgram implements SourceProgram {
  private static final int MOST_BUILDS_AT_ONCE = 4;

  private final BuildContext context;
  private final FileSetCommands commands;
  private final Workload workload;
  private final Path executable;
  private final Snapshot frozen;
  private final SourceView view;
  private final List<Source> sources = new ArrayList<>();
  private final BuildTools builder;
  private final Toolchain toolchain;
  private final ProbeRuntime probes;
  private final Map<Digest, Path> objects = new ConcurrentHashMap<>();
  private final Map<Configuration, Linked> builds = new ConcurrentHashMap<>();

  /** Where the first build left its Fortran modules, for files that are compiled again alone. */
  private final Path modules;

  private record Linked(Path file, Build.Made build) {}

  /** Builds the program as it is; a failure is {@link BadInput}. */
  FileProgram(BuildContext context, FileSet set, int status) throws IOException {
    this.context = context;
    Path root = set.directory().toRealPath();
    commands = new FileSetCommands(set, set.read(context.environment()));
    // None of the program's inputs has this name.
    executable = root.resolve(set.name() + ".afina");
    // The history identifies a program by this text, so it must not change.
    String line =
        "exec " + Shell.quoted("./" + executable.getFileName()) + " " + Shell.line(set.arguments());
    Run run = new Run(line, ".", Map.of(), List.of(), List.of(), status);
    workload = new Workload(root, List.of(run), Optional.empty(), false);
    frozen = Snapshot.of(new SourceStore(context).freeze(commands.inputs()));
    view = new SourceView(context, frozen.withFolders(Set.of(root)));
    List<Path> named = new ArrayList<>(PathMentions.inRuns(workload));
    named.addAll(commands.librariesIn(root));
    for (Source source : commands.sources()) {
      Compilation users = source.compilation();
      sources.add(
          view.of(
              source.path(),
              source.file().path(),
              new Compilation(
                  commands.located(users.compiler()), users.flags(), root, users.companions())));
      named.addAll(PathMentions.inStrings(source.file().text(), root));
    }
    builder = new BuildTools(context, context.sandbox(List.of(), List.of(root), named));
    Map<Path, Compilation> compilations = new LinkedHashMap<>();
    sources.forEach(source -> compilations.put(source.path(), source.compilation()));
    toolchain =
        new Toolchain(
            builder,
            () ->
                builds.containsKey(Configuration.ORIGINAL)
                    ? filesOf(Configuration.ORIGINAL)
                    : frozen,
            compilations);
    probes = new ProbeRuntime(builder, toolchain, frozen);
    modules = context.supervisor().newFolder("build");
    if (buildIn(modules, Configuration.ORIGINAL, context.budget().remaining())
        instanceof Build.Failed failed) {
      throw failed.asBadInput(context.budget());
    }
  }

  @Override
  public List<Build> build(List<Configuration> configurations, double limitSeconds) {
    Map<Configuration, Build> made =
        configurations.stream()
            .map(Configuration::compiled)
            .distinct()
            .gather(
                Gatherers.mapConcurrent(
                    buildsAtOnce(),
                    (Configuration each) -> Map.entry(each, build(each, limitSeconds))))
            .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
    return configurations.stream().map(each -> requireNonNull(made.get(each.compiled()))).toList();
  }

  private Build build(Configuration wanted, double limitSeconds) {
    Linked known = builds.get(wanted);
    try {
      return known != null
          ? known.build()
          : buildIn(context.supervisor().newFolder("build"), wanted, limitSeconds);
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  private Build buildIn(Path folder, Configuration wanted, double limitSeconds) throws IOException {
    AddedFlags added = probes.flagsFor(wanted.compile(), folder);
    List<String> linked = new ArrayList<>();
    double seconds = 0;
    for (int index = 0; index < sources.size(); index++) {
      Source source = sources.get(index);
      String text = source.textIn(wanted);
      CompilerSettings settings =
          wanted.compile().withoutLinking().withMode(modeOf(source, wanted));
      Digest key = Digest.of(List.of(source.path().toString(), settings.toString(), text));
      if (!objects.containsKey(key)) {
        Path object = folder.resolve(index + ".o");
        Completion compiled =
            call(
                source,
                compilation(commands.sources().get(index), text, object, added),
                List.of(),
                added,
                folder,
                limitSeconds - seconds);
        if (!compiled.ending().succeeded()) {
          return failure(compiled);
        }
        seconds += compiled.seconds();
        objects.put(key, object);
      }
      linked.add(String.valueOf(objects.get(key)));
    }
    Path program = folder.resolve("program");
    List<String> link = commands.anchored(commands.link(linked, program.toString()), view);
    Completion completion =
        call(commands.linker(), link, added.link(), added, folder, limitSeconds - seconds);
    if (!completion.ending().succeeded()) {
      return failure(completion);
    }
    Build.Made made = new Build.Made(seconds + completion.seconds());
    builds.put(wanted, new Linked(program, made));
    return made;
  }

  /** Runs a {@code command} of the compiler of {@code source}, as a shim would. */
  private Completion call(
      Source source,
      List<String> command,
      List<String> last,
      AddedFlags added,
      Path folder,
      double limitSeconds)
      throws IOException {
    List<String> words = FileSetCommands.changed(source, command, added, last);
    return builder
        .run(
            words,
            folder,
            Shims.forWrappers(added.compilers()),
            frozen,
            List.of(folder),
            limitSeconds)
        .completion();
  }

  /** A file without probes is the same object in a probed build as in a plain one. */
  private static BuildMode modeOf(Source source, Configuration wanted) {
    BuildMode mode = wanted.compile().mode();
    boolean unchanged = !wanted.sources().containsKey(source.path().toString());
    return mode == BuildMode.PROBED && unchanged ? BuildMode.PLAIN : mode;
  }

  /** Writes the copy to compile. Its relative name, and so {@code __FILE__}, never changes. */
  private List<String> compilation(Source source, String text, Path object, AddedFlags added)
      throws IOException {
    String copy = "afina-copy" + source.path();
    Path file = object.resolveSibling(copy);
    Files.createDirectories(requireNonNull(file.getParent()));
    Files.writeString(file, text, ISO_8859_1);
    // By a relative name, an object finds its counts for PGO from any folder.
    List<String> command =
        commands.anchored(
            commands.compile(source, copy, String.valueOf(object.getFileName())), view);
    if (source.kind() == SourceKind.FORTRAN && !added.compilers().containsKey(SourceKind.FORTRAN)) {
      // First, since the user's folders may hold stale modules.
      command.add(source.compilation().compiler().size(), "-I" + modules);
    }
    return command;
  }

  private Build failure(Completion completion) {
    String log = inUsersTerms(completion.errors()).replace("afina-copy/", "/");
    return new Build.Failed(completion.ending(), log.replace(workload.root() + "/", ""));
  }

  @Override
  public Snapshot filesOf(Configuration configuration) {
    Linked linked = requireNonNull(builds.get(configuration.compiled()), "not built");
    return frozen.with(executable, linked.file());
  }

  @Override
  public Workload workload() {
    return workload;
  }

  @Override
  public Sandbox sandbox() {
    return builder.sandbox();
  }

  @Override
  public List<Source> sources() {
    return sources;
  }

  @Override
  public String inUsersTerms(String text) {
    String copies =
        Pattern.quote(context.supervisor().scratch() + "/") + "(?:[\\w-]+/)+?afina-copy/";
    return view.inUsersTerms(text).replaceAll(copies, "/");
  }

  @Override
  public Map<Path, Path> frozen() {
    return frozen.files();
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
    Map<Path, List<String>> flags = new LinkedHashMap<>();
    commands.sources().forEach(source -> flags.put(source.path(), source.compilation().flags()));
    return flags;
  }

  @Override
  public int buildsAtOnce() {
    return Math.min(MOST_BUILDS_AT_ONCE, Runtime.getRuntime().availableProcessors());
  }

  @Override
  public String buildCommand(Map<Path, Path> copies) {
    return commands.line(copies);
  }

  @Override
  public String buildCommand(Map<Path, Path> copies, CompilerSettings settings, Path hugePages) {
    return settings.equals(CompilerSettings.USERS)
        ? buildCommand(copies)
        : commands.line(copies, settings, hugePages);
  }

  @Override
  public Optional<ObservedBuild> observedBuild() {
    return Optional.of(
        new ObservedBuild(
            buildCommand(Map.of()),
            false,
            commands.sources().stream().map(source -> source.file().path().toString()).toList(),
            List.of(),
            List.of(),
            List.of(commands.set().name()),
            List.of()));
  }
}
