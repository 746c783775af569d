package dev.afina.exec.sandbox;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import dev.afina.exec.FilePaths;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Decides which folders get an overlay. An overlay hides the mounts below it, and in a user
 * namespace the kernel refuses that. A folder with mounts below it is therefore replaced by a stub
 * with the same entries, on which each of its folders is mounted in turn.
 */
final class OverlayPlan {
  private static final int STUB_ENTRIES = 256;
  private static final long STUB_FILE_BYTES = 1 << 20;
  private static final int ENTRIES_PER_INPUT = 1000;
  private static final int ENTRIES_PER_FOLDER = 200;
  private static final List<Path> KERNELS =
      Stream.of("/proc", "/sys", "/dev").map(Path::of).toList();

  /** Where the system's services have their sockets, which do not answer through an overlay. */
  private static final List<Path> SERVICES =
      Stream.of("/run", "/var/lib/sss", "/tmp/.X11-unix").map(Path::of).toList();

  /** One mount of the plan. */
  sealed interface Area {
    Path path();
  }

  /** The user's file or folder, with the mounts below it. */
  record ReadOnly(Path path) implements Area {}

  /** An overlay on {@code lower}, which is the user's folder or its stub. */
  record Overlay(Path path, Path lower) implements Area {}

  /** A stand-in for a folder, and the entries that are yet to be mounted on it. */
  private record Stub(Path folder, List<Path> mountPoints) {}

  private final Identity identity;
  private final MountTable mounts;
  private final Path stubFolder;
  private final List<Path> untouched;
  private final Set<Path> writable = new HashSet<>();
  private final Map<Path, Stub> stubs = new HashMap<>();

  /**
   * Starts with the places where commands are likely to write.
   *
   * @throws SetupFailure if an input holds a file that the user can write and an overlay cannot
   */
  OverlayPlan(SandboxInputs inputs, Map<String, String> environment, Path scratch, Path stubFolder)
      throws IOException {
    // Looking at these first makes an automounter mount them.
    List<Path> hints =
        Stream.concat(environment.values().stream(), Stream.of("/tmp", "/var/tmp"))
            .filter(value -> value.startsWith("/") && new File(value).isDirectory())
            .map(value -> FilePaths.real(Path.of(value)))
            .toList();
    this.stubFolder = stubFolder;
    identity = Identity.current();
    mounts = MountTable.read();
    untouched =
        Stream.of(KERNELS, SERVICES, List.of(scratch))
            .flatMap(List::stream)
            .filter(folder -> Files.isDirectory(folder, NOFOLLOW_LINKS))
            .toList();
    List<Path> likely = new ArrayList<>(hints);
    mounts.types().keySet().stream().filter(mounts::isLocal).forEach(likely::add);
    for (Path input : inputs.all().map(FilePaths::real).filter(it -> !isKernels(it)).toList()) {
      Path folder = Files.isDirectory(input) ? input : FilePaths.parent(input);
      if (isWritableFolder(folder)) {
        writable.add(folder);
      }
      FilePaths.upFrom(folder).forEach(likely::add);
      if (!identity.privileged()) {
        lookForForeign(input);
      }
    }
    likely.stream().filter(it -> isOrdinary(it) && isWritableFolder(it)).forEach(writable::add);
  }

  /**
   * Looks at the entries nearest to the top. What others have left in a shared folder is no input.
   */
  private void lookForForeign(Path input) throws SetupFailure {
    Deque<Path> pending = new ArrayDeque<>(List.of(input));
    for (int left = ENTRIES_PER_INPUT; left > 0 && !pending.isEmpty(); left--) {
      Path path = pending.remove();
      FileStatus status = FileStatus.ifPresent(path).orElse(null);
      if (status == null) {
        continue;
      }
      if (identity.isForeign(status) && Files.isWritable(path)) {
        if (status.isRegular()) {
          throw new SetupFailure(path + " belongs to another user or group");
        }
        if (status.isFolder()) {
          writable.add(path);
        }
      }
      if (status.isFolder() && !status.isShared()) {
        FileTrees.entries(path, ENTRIES_PER_FOLDER).stream()
            .filter(entry -> !untouched.contains(entry) && !mounts.types().containsKey(entry))
            .forEach(pending::add);
      }
    }
  }

  private static boolean isWritableFolder(Path path) {
    return Files.isDirectory(path) && Files.isWritable(path);
  }

  /** Whether {@code path} is a device or one of the kernel's interfaces, and so no input. */
  static boolean isKernels(Path path) {
    return KERNELS.stream().anyMatch(path::startsWith) && !path.startsWith(Namespace.SHARED_MEMORY);
  }

  Identity identity() {
    return identity;
  }

  /** Tells whether {@code folder} is new among the {@link #writable} ones. */
  boolean addWritable(Path folder) {
    return writable.add(folder);
  }

  /** The folders that need an overlay, and stand-ins for the foreign folders on the way to them. */
  Set<Path> writable() {
    return writable;
  }

  /** The mounts that put overlays above the writable folders and above {@code changed} ones. */
  List<Area> areas(Set<Path> changed) throws IOException {
    Set<Path> wanted = new HashSet<>(writable);
    wanted.addAll(changed);
    List<Area> areas = new ArrayList<>();
    add(FilePaths.ROOT, false, wanted, areas);
    return areas;
  }

  /** A {@code path} is {@code hidden} if an overlay above it shows nothing of it. */
  private void add(Path path, boolean hidden, Set<Path> wanted, List<Area> areas)
      throws IOException {
    boolean overlaid = wanted.contains(path) || (hidden && isWorthAnOverlay(path));
    List<Path> inner = new ArrayList<>(mounts.below(path));
    if (overlaid && (inner.isEmpty() || identity.privileged())) {
      areas.add(new Overlay(path, path));
      untouched.stream().filter(it -> it.startsWith(path) && !it.equals(path)).forEach(inner::add);
      for (Path point : FilePaths.outermost(inner)) {
        add(point, true, wanted, areas);
      }
    } else if (overlaid && FileTrees.entries(path, STUB_ENTRIES).size() < STUB_ENTRIES) {
      Stub stub = stubOf(path);
      areas.add(new Overlay(path, stub.folder()));
      for (Path entry : stub.mountPoints()) {
        add(entry, true, wanted, areas);
      }
    } else {
      if (hidden) {
        areas.add(new ReadOnly(path));
      }
      List<Path> below =
          wanted.stream().filter(it -> it.startsWith(path) && !it.equals(path)).toList();
      for (Path folder : FilePaths.outermost(below)) {
        add(folder, false, wanted, areas);
      }
    }
  }

  private boolean isOrdinary(Path path) {
    return untouched.stream().noneMatch(path::startsWith);
  }

  private boolean isWorthAnOverlay(Path path) {
    return isOrdinary(path) && mounts.isLocal(path) && isWritableFolder(path);
  }

  /** Links and small files are copied. Other files are mounted, and cannot be written. */
  private Stub stubOf(Path folder) throws IOException {
    Stub known = stubs.get(folder);
    if (known != null) {
      return known;
    }
    Path stub = Files.createTempDirectory(stubFolder, "stub-");
    List<Path> mountPoints = new ArrayList<>();
    for (Path entry : FileTrees.entries(folder, STUB_ENTRIES)) {
      Path standIn = stub.resolve(entry.getFileName());
      FileStatus status = FileStatus.ifPresent(entry).orElse(null);
      if (status == null || status.isFolder()) {
        Files.createDirectory(standIn);
        mountPoints.add(entry);
      } else if (status.isLink() || isWorthACopy(entry, status)) {
        FileTrees.copy(entry, standIn);
      } else {
        Files.createFile(standIn);
        mountPoints.add(entry);
      }
    }
    stubs.put(folder, new Stub(stub, mountPoints));
    return new Stub(stub, mountPoints);
  }

  private static boolean isWorthACopy(Path file, FileStatus status) {
    return status.isRegular()
        && status.size() <= STUB_FILE_BYTES
        && Files.isReadable(file)
        && Files.isWritable(file);
  }
}
