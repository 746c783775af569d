package dev.afina.exec.sandbox;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.Map;
import java.util.Optional;

/** What {@code lstat} tells of a file. Any change to the file makes it differ. */
record FileStatus(int mode, int user, int group, long size, FileTime modified, FileTime changed) {
  static final int OWNER = 0700;
  static final int PERMISSIONS = 07777;

  private static final int STICKY = 01000;
  private static final int TYPE = 0170000;
  private static final int FOLDER = 0040000;
  private static final int REGULAR = 0100000;
  private static final int LINK = 0120000;

  static FileStatus of(Path path) throws IOException {
    Map<String, Object> all =
        Files.readAttributes(path, "unix:mode,uid,gid,size,lastModifiedTime,ctime", NOFOLLOW_LINKS);
    return new FileStatus(
        (int) requireNonNull(all.get("mode")),
        (int) requireNonNull(all.get("uid")),
        (int) requireNonNull(all.get("gid")),
        (long) requireNonNull(all.get("size")),
        (FileTime) requireNonNull(all.get("lastModifiedTime")),
        (FileTime) requireNonNull(all.get("ctime")));
  }

  /** Empty if the file is gone or out of reach. */
  static Optional<FileStatus> ifPresent(Path path) {
    try {
      return Optional.of(of(path));
    } catch (IOException absent) {
      return Optional.empty();
    }
  }

  boolean isFolder() {
    return (mode & TYPE) == FOLDER;
  }

  /** Whether it is a folder such as /tmp, in which each user owns their own files. */
  boolean isShared() {
    return (mode & STICKY) != 0;
  }

  boolean isRegular() {
    return (mode & TYPE) == REGULAR;
  }

  boolean isLink() {
    return (mode & TYPE) == LINK;
  }

  /** Whether one may be an untouched copy of the other. */
  boolean resembles(FileStatus other) {
    return mode == other.mode && size == other.size && modified.equals(other.modified);
  }
}
