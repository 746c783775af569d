package dev.afina.layout.deploy;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.afina.exec.BadInput;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/** The mode, owner and group of a program, for the binaries that stand in for it. */
public record AccessRights(int mode, int owner, int group) {
  private static final int SET_USER = 04000;
  private static final int SET_GROUP = 02000;

  public static AccessRights of(Path program) throws IOException {
    Map<String, Object> unix = Files.readAttributes(program, "unix:mode,uid,gid");
    return new AccessRights(
        (int) unix.getOrDefault("mode", 0) & 07777,
        (int) unix.getOrDefault("uid", 0),
        (int) unix.getOrDefault("gid", 0));
  }

  /** Refuses a program whose rights a deployment could not keep, or could not keep safely. */
  static void requireOrdinary(Path program) throws IOException {
    String special;
    if ((of(program).mode & (SET_USER | SET_GROUP)) != 0) {
      special = "is setuid or setgid, and must not write profiles with those rights";
    } else if (hasAttribute(program, "security.capability")) {
      special = "has capabilities, which its copies would lack";
    } else if (hasAttribute(program, "system.posix_acl_access")) {
      special = "has an access control list, which its copies would lack";
    } else {
      return;
    }
    throw new BadInput(
        "special-rights", program + " " + special + "; deploy a copy that has a plain mode");
  }

  /** Java reads only the attributes whose names start with "user.". */
  @SuppressWarnings("restricted")
  private static boolean hasAttribute(Path file, String name) {
    Linker linker = Linker.nativeLinker();
    try (Arena arena = Arena.ofConfined()) {
      long size =
          (long)
              linker
                  .downcallHandle(
                      linker.defaultLookup().findOrThrow("getxattr"),
                      FunctionDescriptor.of(JAVA_LONG, ADDRESS, ADDRESS, ADDRESS, JAVA_LONG))
                  .invokeExact(
                      arena.allocateFrom(file.toString()),
                      arena.allocateFrom(name),
                      MemorySegment.NULL,
                      0L);
      return size > 0;
    } catch (Throwable failure) {
      throw new IllegalStateException(failure);
    }
  }

  /** Copies {@code binary} to {@code file} in one step. Nobody else can read it any earlier. */
  public void install(Path binary, Path file) throws IOException {
    Path draft = Files.createTempFile(file.resolveSibling("."), ".afina-draft-", "");
    try {
      try (FileChannel contents = FileChannel.open(draft, WRITE)) {
        Files.copy(binary, Channels.newOutputStream(contents));
        contents.force(true);
      }
      giveTo(draft);
      Files.move(draft, file, ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(draft);
    }
  }

  /**
   * Sets these rights. Only root can change an owner, so a failure to set the owner or group is
   * ignored unless the mode depends on it.
   */
  void giveTo(Path file) throws IOException {
    boolean groupMatters = (mode & SET_GROUP) != 0 || (mode >> 3 & 7) != (mode & 7);
    set(file, "gid", group, groupMatters);
    set(file, "uid", owner, (mode & SET_USER) != 0);
    // A change of owner clears the setuid bit, so the mode comes last.
    if (of(file).mode != mode) {
      Files.setAttribute(file, "unix:mode", mode);
    }
  }

  private void set(Path file, String id, int value, boolean required) throws IOException {
    try {
      if (!Files.getAttribute(file, "unix:" + id).equals(value)) {
        Files.setAttribute(file, "unix:" + id, value);
      }
    } catch (FileSystemException denied) {
      if (required) {
        throw new BadInput(
            "special-rights",
            "the program has mode %o and %s %d, which you may not give to a copy of it"
                .formatted(mode, id, value),
            denied);
      }
    }
  }
}
