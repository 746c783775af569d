package dev.afina.exec.sandbox;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.util.stream.Collectors.toSet;

import dev.afina.exec.FilePaths;
import dev.afina.exec.sandbox.OverlayPlan.Area;
import dev.afina.exec.sandbox.OverlayPlan.Overlay;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.UserDefinedFileAttributeView;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * A snapshot as the layer that lies between the user's files and what a command writes. Its files
 * are hard links to the stored ones, which an overlay never changes.
 */
final class LowerLayer {
  /** The attribute of a folder that hides the one below it. */
  private static final String OPAQUE = "overlay.opaque";

  private final Path top;
  private final Snapshot files;
  private final List<Area> areas;
  private final Set<Path> required = new HashSet<>();
  private final NavigableSet<Path> folders = new TreeSet<>();

  /** Lays {@code snapshot} out in the empty folder {@code top}. */
  LowerLayer(Path top, Snapshot snapshot, OverlayPlan plan, Path whiteout, Path scratch)
      throws IOException {
    this.top = top;
    Map<Path, Path> realFolders = new HashMap<>();
    files = snapshot.renamed(path -> withRealParent(path, snapshot, realFolders));
    Set<Path> parents = files.paths().map(FilePaths::parent).collect(toSet());
    Set<Path> changed = parents.stream().map(this::nearestOfUsers).collect(toSet());
    areas = plan.areas(changed).stream().filter(this::isStillThere).toList();
    for (Path folder : changed) {
      required.add(
          overlayAbove(folder)
              .orElseThrow(() -> new SetupFailure(folder + " cannot have an overlay"))
              .path());
    }
    Stream.of(
            files.files().keySet().stream().map(FilePaths::parent),
            files.folders().stream(),
            files.deleted().stream().map(FilePaths::parent).filter(this::isUsersFolder),
            plan.writable().stream().filter(this::isUsersFolder),
            areas.stream().filter(Overlay.class::isInstance).map(Area::path))
        .flatMap(paths -> paths)
        .distinct()
        .flatMap(FilePaths::upFrom)
        .forEach(folders::add);
    fill(whiteout, scratch);
    for (Path folder : folders.descendingSet()) {
      if (isUsersFolder(folder)) {
        FileStatus status = FileStatus.of(folder);
        Files.setLastModifiedTime(copyOf(folder), status.modified());
        FileTrees.setMode(copyOf(folder), plan.identity().modeFor(folder, status));
      }
    }
  }

  private void fill(Path whiteout, Path scratch) throws IOException {
    for (Path folder : folders.tailSet(FilePaths.ROOT, false)) {
      Files.createDirectory(copyOf(folder));
      if (files.deleted().contains(folder)) {
        makeOpaque(copyOf(folder));
      }
    }
    for (Map.Entry<Path, Path> file : files.files().entrySet()) {
      place(file.getValue(), copyOf(file.getKey()), scratch);
    }
    for (Path path : files.deleted()) {
      if (isUsersFolder(FilePaths.parent(path))
          && Files.exists(path, NOFOLLOW_LINKS)
          && !Files.exists(copyOf(path), NOFOLLOW_LINKS)) {
        Files.createLink(copyOf(path), whiteout);
      }
    }
  }

  static void makeOpaque(Path folder) throws IOException {
    Files.setAttribute(folder, "user:" + OPAQUE, "y".getBytes(UTF_8));
  }

  static boolean isOpaque(Path folder) throws IOException {
    return Files.getFileAttributeView(folder, UserDefinedFileAttributeView.class)
        .list()
        .contains(OPAQUE);
  }

  /** A file outside the scratch folder is copied, since even a link to it is a change. */
  private static void place(Path stored, Path path, Path scratch) throws IOException {
    if (stored.startsWith(scratch)) {
      FileTrees.linkOrCopy(stored, path);
    } else {
      FileTrees.copy(stored, path);
    }
  }

  /** A folder of the layer must not hide a link of the user's, so such links are followed. */
  private static Path withRealParent(Path path, Snapshot snapshot, Map<Path, Path> realFolders) {
    Path parent = path.getParent();
    if (parent == null) {
      return path;
    }
    Path real = realFolders.get(parent);
    if (real == null) {
      real = withRealParent(parent, snapshot, realFolders);
      if (Files.isSymbolicLink(real) && !snapshot.deletes(parent)) {
        real = FilePaths.real(real);
      }
      realFolders.put(parent, real);
    }
    return real.resolve(path.getFileName());
  }

  private boolean isUsersFolder(Path path) {
    return !files.deletes(path) && Files.isDirectory(path, NOFOLLOW_LINKS);
  }

  private Path nearestOfUsers(Path folder) {
    return FilePaths.upFrom(folder).filter(this::isUsersFolder).findFirst().orElseThrow();
  }

  private boolean isStillThere(Area area) {
    return !files.deletes(area.path()) && !files.files().containsKey(area.path());
  }

  Path top() {
    return top;
  }

  Path copyOf(Path path) {
    return FilePaths.under(top, path);
  }

  List<Area> areas() {
    return areas;
  }

  /** Whether the snapshot cannot be shown without {@code overlay}. */
  boolean requires(Overlay overlay) {
    return required.contains(overlay.path());
  }

  /** The overlay that takes a write to {@code path}. */
  Optional<Overlay> overlayAbove(Path path) {
    return areas.stream()
        .filter(area -> path.startsWith(area.path()))
        .max(Comparator.comparing(Area::path))
        .filter(Overlay.class::isInstance)
        .map(Overlay.class::cast);
  }

  /** The file or folder that a command finds at {@code path} when it starts. It may not exist. */
  Optional<Path> shownAt(Path path) {
    return folders.contains(path) || files.files().containsKey(path)
        ? Optional.of(copyOf(path))
        : files.contentOf(path);
  }

  /** The same for layers that show the same file at {@code path}. */
  Optional<Path> originOf(Path path) {
    return files.contentOf(path);
  }
}
