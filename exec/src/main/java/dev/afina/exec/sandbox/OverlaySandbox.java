package dev.afina.exec.sandbox;

import static java.util.Objects.requireNonNull;

import dev.afina.exec.process.Command;
import dev.afina.exec.process.Completion;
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
import java.util.SequencedMap;

/** Runs commands on overlays of three layers: the user's files, a snapshot, and what is written. */
final class OverlaySandbox implements Sandbox {
  private static final int CACHED_LAYERS = 16;

  private final Launcher launcher;
  private final Inputs inputs;
  private final Aliases aliases;
  private final Path scratch;
  private final Path folder;
  private final Path stage;
  private final Path whiteout;
  private final Store store;
  private final OverlayPlan plan;
  private final SequencedMap<Snapshot, LowerLayer> layers = new LinkedHashMap<>();
  private final List<Spare> spares = new ArrayList<>();

  OverlaySandbox(Launcher launcher, Inputs inputs, Map<String, String> environment)
      throws IOException {
    this.launcher = launcher;
    aliases = new Aliases(inputs);
    this.inputs = inputs.renamed(aliases::real);
    scratch = launcher.supervisor().scratch();
    folder = launcher.supervisor().newFolder("overlay");
    stage = Files.createDirectory(folder.resolve("stage"));
    whiteout = folder.resolve("whiteout");
    store = new Store(folder);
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
  public Confined run(Command command, Snapshot files, Access access) throws IOException {
    LowerLayer lower = layerOf(files);
    Path run = Files.createTempDirectory(folder, "run-");
    UpperLayers upper = new UpperLayers(run, lower, store, takeSpares());
    Namespace namespace = new Namespace(launcher.supervisor(), access);
    namespace.prepare(Step.SHARE, run, run);
    List<Path> shared = access.writable().stream().map(FileTrees::real).toList();
    for (Area area : lower.areas()) {
      if (shared.stream().anyMatch(area.path()::startsWith)) {
        continue;
      }
      switch (area) {
        case ReadOnly(Path path) -> namespace.attempt(Step.SHOW, path, path);
        case Overlay overlay -> mount(overlay, lower, upper, run, namespace);
      }
    }
    Completion completion = launcher.run(namespace.enter(stage), command).completion();
    Snapshot written = upper.takeChanges();
    keep(upper.spares());
    FileTrees.delete(run);
    return new Confined(completion, aliases.given(withoutTemporaryFiles(written, command)));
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
      layer = new LowerLayer(top, aliases.real(files), plan, whiteout, scratch);
    }
    layers.putLast(files, layer);
    if (layers.size() > CACHED_LAYERS) {
      FileTrees.delete(requireNonNull(layers.pollFirstEntry()).getValue().top());
    }
    return layer;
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

  private Snapshot withoutTemporaryFiles(Snapshot written, Command command) throws IOException {
    Path temporary =
        FileTrees.real(
            command
                .directory()
                .resolve(command.environment().getOrDefault("TMPDIR", scratch.toString())));
    Snapshot results = written.filtered(path -> !isTemporary(path, temporary));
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
