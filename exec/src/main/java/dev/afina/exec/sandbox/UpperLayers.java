package dev.afina.exec.sandbox;

import static java.util.Objects.requireNonNull;

import dev.afina.exec.sandbox.OverlayPlan.Overlay;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The layers that take what one command writes, one for each overlay. */
final class UpperLayers {
  private static final long SPARE_BYTES = 1 << 20;

  /**
   * A large file that was copied up and not changed, as happens to each file that Fortran opens.
   * The next command starts with that copy, so that copying is not part of every run's time.
   */
  record Spare(Path path, Path origin, Path stored) {}

  private final Path folder;
  private final LowerLayer lower;
  private final SnapshotStore store;
  private final Map<Overlay, Path> layers = new LinkedHashMap<>();
  private final Map<Path, FileStatus> lent = new HashMap<>();
  private final List<Spare> spares = new ArrayList<>();
  private final Map<Path, Path> files = new HashMap<>();
  private final Set<Path> folders = new HashSet<>();
  private final Set<Path> deleted = new HashSet<>();

  /** Makes the layers in {@code folder}, with those of the {@code offered} copies that fit. */
  UpperLayers(Path folder, LowerLayer lower, SnapshotStore store, List<Spare> offered)
      throws IOException {
    this.folder = folder;
    this.lower = lower;
    this.store = store;
    Map<Path, Path> made = new HashMap<>();
    for (OverlayPlan.Area area : lower.areas()) {
      if (area instanceof Overlay overlay) {
        layers.put(overlay, Files.createDirectory(folder.resolve("upper-" + layers.size())));
        Files.createDirectory(workFolder(overlay));
        made.put(layer(overlay), overlay.path());
      }
    }
    for (Spare spare : offered) {
      Optional<Overlay> overlay = lower.overlayAbove(spare.path());
      if (overlay.isPresent() && lower.originOf(spare.path()).equals(Optional.of(spare.origin()))) {
        lend(spare, overlay.get(), made);
      } else {
        spares.add(spare);
      }
    }
    for (Map.Entry<Path, Path> copy : made.entrySet()) {
      Optional<FileStatus> shown = lower.shownAt(copy.getValue()).flatMap(FileStatus::ifPresent);
      if (shown.isPresent()) {
        Files.setLastModifiedTime(copy.getKey(), shown.get().modified());
        FileTrees.setMode(copy.getKey(), shown.get().mode());
      }
    }
  }

  private void lend(Spare spare, Overlay overlay, Map<Path, Path> made) throws IOException {
    Path copy = layer(overlay);
    Path path = overlay.path();
    for (Path name : overlay.path().relativize(spare.path())) {
      made.put(Files.createDirectories(copy), path);
      copy = copy.resolve(name);
      path = path.resolve(name);
    }
    lent.put(path, FileStatus.of(Files.move(spare.stored(), copy)));
  }

  Path layer(Overlay overlay) {
    return requireNonNull(layers.get(overlay));
  }

  Path workFolder(Overlay overlay) {
    return folder.resolve("work-for-" + layer(overlay).getFileName());
  }

  /** Moves what the command wrote to the store. */
  Snapshot takeChanges() throws IOException {
    for (Overlay overlay : layers.keySet()) {
      takeEntries(layer(overlay), overlay.path(), false);
    }
    return new Snapshot(files, folders, deleted);
  }

  /** Those that are left after {@link #takeChanges}. */
  List<Spare> spares() {
    return spares;
  }

  /** A folder is {@code fresh} if nothing shows through it from below. */
  private void takeEntries(Path upper, Path shownAs, boolean fresh) throws IOException {
    for (Path entry : FileTrees.unlock(upper, FileStatus.of(upper))) {
      Path path = shownAs.resolve(entry.getFileName());
      FileStatus status = FileStatus.of(entry);
      Optional<FileStatus> before =
          fresh ? Optional.empty() : lower.shownAt(path).flatMap(FileStatus::ifPresent);
      boolean wasFolder = before.filter(FileStatus::isFolder).isPresent();
      if (status.isFolder()) {
        FileTrees.setMode(entry, status.mode() | FileStatus.OWNER);
        boolean isNew = !wasFolder || LowerLayer.isOpaque(entry);
        if (isNew) {
          folders.add(path);
          before.ifPresent(_ -> deleted.add(path));
        }
        takeEntries(entry, path, isNew);
      } else if (status.isRegular() || status.isLink()) {
        if (wasFolder) {
          deleted.add(path);
        }
        if (before.isEmpty() || !isUnchanged(entry, path, status, before.get())) {
          files.put(path, store.take(entry));
        } else if (status.size() >= SPARE_BYTES) {
          spares.add(new Spare(path, lower.originOf(path).orElseThrow(), store.take(entry)));
        }
      } else if (before.isPresent()) {
        // A whiteout, or else a pipe or a socket, which is no result.
        deleted.add(path);
      }
    }
  }

  private boolean isUnchanged(Path copy, Path path, FileStatus status, FileStatus before)
      throws IOException {
    if (!status.isRegular() || !status.resembles(before) || !Files.isReadable(copy)) {
      return false;
    }
    return status.equals(lent.get(path))
        || Files.mismatch(copy, lower.shownAt(path).orElseThrow()) < 0;
  }
}
