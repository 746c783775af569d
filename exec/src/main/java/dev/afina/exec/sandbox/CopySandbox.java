package dev.afina.exec.sandbox;

import dev.afina.exec.FilePaths;
import dev.afina.exec.process.Command;
import dev.afina.exec.process.Completion;
import dev.afina.exec.process.Supervisor;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Runs commands on a copy of the inputs. The subclasses differ in how they guard the rest. */
abstract sealed class CopySandbox implements Sandbox
    permits BindSandbox, LandlockSandbox, CopySandbox.Unconfined {
  final Supervisor supervisor;
  final Path folder;

  /** The copy of a command that runs alone. */
  final WorkTree tree;

  /** The outermost folders of the user's that the copy stands for. */
  final List<Path> tops;

  final Aliases aliases;
  private final SandboxInputs inputs;
  private final SnapshotStore store;
  private final InputWalk walk;
  private final Pool<WorkTree> trees;

  /** For the inputs, true, and for Afina's own folders, false. The innermost decides. */
  private final Map<Path, Boolean> copied = new HashMap<>();

  private Snapshot base;

  CopySandbox(Supervisor supervisor, SandboxInputs given, Consumer<String> notes)
      throws IOException {
    this.supervisor = supervisor;
    aliases = new Aliases(given);
    inputs = given.renamed(aliases::real);
    folder = supervisor.newFolder("copy");
    store = new SnapshotStore(folder);
    tree = new WorkTree(folder, supervisor.scratch(), store);
    trees =
        new Pool<>(
            tree, () -> new WorkTree(supervisor.newFolder("copy"), supervisor.scratch(), store));
    walk = new InputWalk(inputs, supervisor.scratch(), notes);
    base = walk.snapshot();
    tops =
        FilePaths.outermost(
            inputs
                .all()
                .map(input -> Files.isDirectory(input) ? input : FilePaths.parent(input))
                .filter(base.folders()::contains)
                .toList());
    for (SandboxInputs spelling : List.of(given, inputs)) {
      spelling.all().forEach(input -> copied.put(input, !OverlayPlan.isKernels(input)));
      spelling.excluded().forEach(own -> copied.put(own, false));
    }
    copied.put(supervisor.scratch(), false);
  }

  /** Runs a command, whose directory is the one that it knows, on the restored {@code copy}. */
  abstract Completion launch(Command command, WorkTree copy, Snapshot files, Access access)
      throws IOException;

  /** The folders that the tree needs besides those of a snapshot. */
  Set<Path> mountPoints(Access access) {
    return Set.of();
  }

  /** Lets commands read what is not copied, by links to the user's files below {@code root}. */
  final void linkTheRest(Path root) throws IOException {
    Map<Path, Path> links = new HashMap<>();
    for (Path entry : walk.leftOut(tops)) {
      links.put(entry, store.linkTo(FilePaths.under(root, entry)));
    }
    base = base.then(Snapshot.of(links));
  }

  /** The files that each copy starts with. */
  final Collection<Path> inputFiles() {
    return base.files().values();
  }

  final boolean isCopied(Path path) {
    return FilePaths.upFrom(path)
        .filter(copied::containsKey)
        .findFirst()
        .map(copied::get)
        .orElse(false);
  }

  @Override
  public Path inside(Path path) {
    return isCopied(path) ? tree.copyOf(aliases.real(path)) : path;
  }

  @Override
  public String inside(String text) {
    String paths =
        copied.keySet().stream()
            .map(Path::toString)
            .sorted(Comparator.comparingInt(String::length).reversed())
            .map(Pattern::quote)
            .collect(Collectors.joining("|"));
    return Pattern.compile("(?:(?<=-[IL])|(?<![\\w./-]))(?:" + paths + ")(?![\\w.-])")
        .matcher(text)
        .replaceAll(found -> Matcher.quoteReplacement(inside(Path.of(found.group())).toString()));
  }

  @Override
  public String inUsersTerms(String text) {
    return text.replace(tree.top().toString(), "");
  }

  @Override
  public final Confined run(Command command, Snapshot files, Access access) throws IOException {
    if (level() != Level.BIND || runsInOwnFolder(command, access)) {
      return run(command, tree, files, access);
    }
    try (Pool.Lease<WorkTree> copy = trees.take()) {
      return run(command, copy.item(), files, access);
    }
  }

  private static boolean runsInOwnFolder(Command command, Access access) {
    return access.writable().stream().anyMatch(command.directory()::startsWith);
  }

  private Confined run(Command command, WorkTree copy, Snapshot files, Access access)
      throws IOException {
    Snapshot real = aliases.real(files);
    copy.restore(base.then(real).withFolders(mountPoints(access)));
    // Any other TMPDIR could not be written, or its files would count as results.
    Map<String, String> environment = new HashMap<>(command.environment());
    Path temporary = command.directory().resolve(environment.getOrDefault("TMPDIR", "/"));
    if (access.writable().stream().noneMatch(temporary::startsWith)) {
      environment.remove("TMPDIR");
    }
    Path directory =
        runsInOwnFolder(command, access) ? command.directory() : inside(command.directory());
    Completion completion;
    Snapshot written;
    try {
      completion =
          launch(command.with(command.words(), directory, environment), copy, real, access);
    } finally {
      written = copy.takeChanges();
    }
    return new Confined(completion, aliases.given(written));
  }

  /** The copy alone. It has no links to the user's files, since nothing would guard them. */
  static final class Unconfined extends CopySandbox {
    Unconfined(Supervisor supervisor, SandboxInputs inputs, Consumer<String> notes)
        throws IOException {
      super(supervisor, inputs, notes);
    }

    @Override
    public Level level() {
      return Level.UNCONFINED;
    }

    @Override
    Completion launch(Command command, WorkTree copy, Snapshot files, Access access)
        throws IOException {
      return supervisor.run(command);
    }
  }
}
