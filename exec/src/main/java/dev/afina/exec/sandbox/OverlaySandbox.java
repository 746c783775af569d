package dev.afina.exec.sandbox;

import dev.afina.exec.FilePaths;
import dev.afina.exec.process.Command;
import dev.afina.exec.process.Completion;
import dev.afina.exec.sandbox.Launcher.Attempt;
import dev.afina.exec.sandbox.Launcher.Change;
import dev.afina.exec.sandbox.Launcher.Result;
import dev.afina.exec.sandbox.OverlayPlan.Area;
import dev.afina.exec.sandbox.OverlayPlan.Overlay;
import dev.afina.exec.sandbox.OverlayPlan.ReadOnly;
import dev.afina.exec.sandbox.Steps.Step;
import dev.afina.exec.sandbox.UpperLayers.Spare;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** Runs commands on overlays of three layers: the user's files, a snapshot, and what is written. */
final class OverlaySandbox implements Sandbox {
  private static final int CACHED_LAYERS = 16;
  private static final int REPEATS = 8;

  private final Launcher launcher;
  private final SandboxInputs inputs;
  private final Aliases aliases;
  private final Path scratch;
  private final Path folder;
  private final Path stage;
  private final Path whiteout;
  private final SnapshotStore store;
  private final OverlayPlan plan;
  private final DeniedWrites denied;
  private final SequencedMap<Snapshot, LowerLayer> layers = new LinkedHashMap<>();

  /** The layer of each command that is running. */
  private final List<LowerLayer> mounted = new ArrayList<>();

  private final List<Spare> spares = new ArrayList<>();

  /** The user's files that an overlay cannot copy up, and of which each layer has a copy. */
  private Snapshot adopted = Snapshot.EMPTY;

  OverlaySandbox(
      Launcher launcher,
      SandboxInputs inputs,
      Map<String, String> environment,
      Consumer<String> notes)
      throws IOException {
    this.launcher = launcher;
    aliases = new Aliases(inputs);
    this.inputs = inputs.renamed(aliases::real);
    scratch = launcher.supervisor().scratch();
    folder = launcher.supervisor().newFolder("overlay");
    stage = Files.createDirectory(folder.resolve("stage"));
    whiteout = folder.resolve("whiteout");
    store = new SnapshotStore(folder);
    denied = new DeniedWrites(launcher.supervisor(), Level.OVERLAY, notes);
    launcher.take(new Steps().add(Step.WHITEOUT, whiteout));
    try {
      LowerLayer.makeOpaque(stage);
    } catch (FileSystemException unsupported) {
      throw new SetupFailure("the file system of " + scratch + " has no extended attributes");
    }
    plan = new OverlayPlan(inputs, environment, scratch, folder);
  }

  @Override
  public Level level() {
    return Level.OVERLAY;
  }

  @Override
  public Path inside(Path path) {
    return path;
  }

  @Override
  public String inside(String text) {
    return text;
  }

  @Override
  public String inUsersTerms(String text) {
    return text;
  }

  @Override
  public boolean separatesFiles() {
    return true;
  }

  @Override
  public boolean separatesNetworks() throws IOException {
    return launcher.makesLoopbacks();
  }

  /** A command that writes where there is no overlay yet is run again with one. */
  @Override
  public Confined run(Command command, Snapshot files, Access access) throws IOException {
    EmptyFolders empty = EmptyFolders.of(access);
    for (int repeat = 0; ; repeat++) {
      LowerLayer lower = layerOf(files);
      try {
        Optional<Confined> confined = attempt(command, lower, access, repeat == REPEATS);
        if (confined.isPresent()) {
          return confined.get();
        }
      } finally {
        release(lower);
      }
      empty.restore();
    }
  }

  /** It is empty if the command should run again, on a new layer. */
  private Optional<Confined> attempt(Command command, LowerLayer lower, Access access, boolean last)
      throws IOException {
    Path run = Files.createTempDirectory(folder, "run-");
    UpperLayers upper = new UpperLayers(run, lower, store, takeSpares());
    Result result;
    try (Pool.Lease<Path> temporary = launcher.temporaryFolder()) {
      Steps steps = namespace(lower, upper, run, access, temporary.item()).enter(stage);
      result = launcher.run(denied.traced(steps, command), command);
    }
    Snapshot written = upper.takeChanges();
    keep(upper.spares());
    FileTrees.delete(run);
    List<Path> paths =
        denied.in(
            result,
            access,
            path ->
                Optional.of(FilePaths.real(path)).filter(real -> !takesWrite(real, lower, result)));
    if (!last && extendTo(paths, lower, result)) {
      retain(written, _ -> false);
      return Optional.empty();
    }
    Completion completion = denied.explain(command, result, paths);
    Path temporary =
        FilePaths.real(
            command
                .directory()
                .resolve(command.environment().getOrDefault("TMPDIR", scratch.toString())));
    return Optional.of(
        new Confined(
            namingUnmovedFolder(completion, result, written, lower),
            aliases.given(retain(written, path -> !isTemporary(path, temporary)))));
  }

  private Namespace namespace(
      LowerLayer lower, UpperLayers upper, Path run, Access access, Path temporary)
      throws IOException {
    Namespace namespace = new Namespace(launcher.supervisor(), access, temporary);
    namespace.prepare(Step.SHARE, run, run);
    List<Path> shared = access.writable().stream().map(FilePaths::real).toList();
    for (Area area : lower.areas()) {
      if (shared.stream().anyMatch(area.path()::startsWith)) {
        continue;
      }
      switch (area) {
        case ReadOnly(Path path) -> namespace.attempt(Step.SHOW, path, path);
        case Overlay overlay -> mount(overlay, lower, upper, run, namespace);
      }
    }
    return namespace;
  }

  private void mount(
      Overlay overlay, LowerLayer lower, UpperLayers upper, Path run, Namespace namespace)
      throws IOException {
    Path path = overlay.path();
    Path users = overlay.lower();
    // The kernel refuses a layer inside another, but not inside another's overlay.
    if (folder.startsWith(users)) {
      users = Files.createDirectory(run.resolve("detour"));
      namespace.prepare(Step.MEMORY, users);
      namespace.prepare(Step.MERGE, users, overlay.lower(), users);
    }
    Path[] layers = {lower.copyOf(path), users, upper.layer(overlay), upper.workFolder(overlay)};
    if (lower.requires(overlay)) {
      namespace.mount(Step.OVERLAY, path, layers);
    } else {
      namespace.attempt(Step.SHOW, path, path);
      namespace.attempt(Step.OVERLAY, path, layers);
    }
  }

  private synchronized LowerLayer layerOf(Snapshot files) throws IOException {
    LowerLayer layer = layers.get(files);
    if (layer == null) {
      Path top = Files.createTempDirectory(folder, "lower-");
      layer = new LowerLayer(top, adopted.then(aliases.real(files)), plan, whiteout, scratch);
    }
    layers.putLast(files, layer);
    mounted.add(layer);
    while (layers.size() > CACHED_LAYERS
        && !mounted.contains(layers.sequencedValues().getFirst())) {
      FileTrees.delete(layers.sequencedValues().removeFirst().top());
    }
    return layer;
  }

  private synchronized void release(LowerLayer layer) {
    mounted.remove(layer);
  }

  private boolean takesWrite(Path path, LowerLayer lower, Result result) {
    return mountedAbove(path, lower, result)
        .filter(overlay ->
            FilePaths.upFrom(path)
                .takeWhile(step -> !step.equals(overlay.path()))
                .noneMatch(step -> isForeign(step, lower)))
        .isPresent();
  }

  private Optional<Overlay> mountedAbove(Path path, LowerLayer lower, Result result) {
    return lower
        .overlayAbove(path)
        .filter(overlay -> !result.skipped().contains(FilePaths.under(stage, overlay.path())));
  }

  private boolean isForeign(Path path, LowerLayer lower) {
    return lower
        .shownAt(path)
        .flatMap(FileStatus::ifPresent)
        .filter(plan.identity()::isForeign)
        .isPresent();
  }

  /**
   * Makes {@code paths} writable in later layers, and tells whether they differ from {@code lower}.
   */
  private synchronized boolean extendTo(List<Path> paths, LowerLayer lower, Result result) {
    boolean changed = false;
    for (Path path : paths) {
      Path parent = FilePaths.parent(path);
      if (Files.isRegularFile(path)
          && Files.isReadable(path)
          && takesWrite(parent, lower, result)) {
        changed |= !adopted.files().containsKey(path);
        adopted = adopted.with(path, path);
      } else {
        changed |= plan.addWritable(parent);
      }
    }
    // Their folders stay, since another thread may still have them mounted.
    if (changed) {
      layers.clear();
    }
    // Another thread may have made the same paths writable since this layer was made.
    return !paths.isEmpty() && !layers.containsValue(lower);
  }

  /** Its words make {@link FallbackSandbox} try the next level, even if the command was silent. */
  private static Completion namingUnmovedFolder(
      Completion completion, Result result, Snapshot written, LowerLayer lower) {
    return result.attempts().stream()
        .filter(attempt -> attempt.change() == Change.MOVE && !completion.ending().succeeded())
        .map(Attempt::path)
        .filter(path -> !written.deletes(path))
        .filter(path -> lower.overlayAbove(path).isPresent())
        .filter(path ->
            lower
                .shownAt(path)
                .flatMap(FileStatus::ifPresent)
                .filter(FileStatus::isFolder)
                .isPresent())
        .findFirst()
        .map(path ->
            DeniedWrites.withRemark(
                completion,
                "To the sandbox (overlay), renaming the folder "
                    + path
                    + " is a cross-device link."))
        .orElse(completion);
  }

  private synchronized List<Spare> takeSpares() {
    List<Spare> taken = List.copyOf(spares);
    spares.clear();
    return taken;
  }

  /** One copy of each file is enough. */
  private synchronized void keep(List<Spare> returned) throws IOException {
    for (Spare spare : returned) {
      if (spares.stream().anyMatch(kept -> kept.origin().equals(spare.origin()))) {
        Files.delete(spare.stored());
      } else {
        spares.add(spare);
      }
    }
  }

  /** Deletes the stored files of the paths that are not {@code wanted}. */
  private static Snapshot retain(Snapshot written, Predicate<Path> wanted) throws IOException {
    Snapshot results = written.filtered(wanted);
    for (Map.Entry<Path, Path> file : written.files().entrySet()) {
      if (!results.files().containsKey(file.getKey())) {
        Files.delete(file.getValue());
      }
    }
    return results;
  }

  /** An input inside TMPDIR is still an input. */
  private boolean isTemporary(Path path, Path temporary) {
    return isJvmCounters(path)
        || (path.startsWith(temporary)
            && inputs
                .all()
                .noneMatch(input -> input.startsWith(temporary) && path.startsWith(input)));
  }

  /** The JVM writes them to /tmp, whatever TMPDIR is. */
  static boolean isJvmCounters(Path path) {
    return path.toString().startsWith("/tmp/hsperfdata_");
  }
}
