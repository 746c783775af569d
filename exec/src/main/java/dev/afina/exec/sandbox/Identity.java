package dev.afina.exec.sandbox;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Whom Afina runs as.
 *
 * @param privileged whether it may mount on the machine itself, and so needs no user namespace
 */
record Identity(int user, int group, boolean privileged) {
  private static final int CAP_SYS_ADMIN = 21;
  private static final String ALL_IDS = "4294967295";
  private static final Pattern STATUS =
      Pattern.compile("(?ms)^Uid:\\s+\\d+\\s+(\\d+).*^Gid:\\s+\\d+\\s+(\\d+).*^CapEff:\\s+(\\w+)");

  static Identity current() throws IOException {
    Matcher status = STATUS.matcher(Files.readString(Path.of("/proc/self/status"), ISO_8859_1));
    if (!status.find()) {
      throw new SetupFailure("/proc/self/status names no user");
    }
    Path map = Path.of("/proc/self/uid_map");
    return new Identity(
        Integer.parseUnsignedInt(status.group(1)),
        Integer.parseUnsignedInt(status.group(2)),
        (Long.parseUnsignedLong(status.group(3), 16) >> CAP_SYS_ADMIN & 1) == 1
            && (!Files.exists(map) || Files.readString(map).contains(ALL_IDS)));
  }

  /**
   * Whether an overlay cannot copy the file to its upper layer, because the user namespace knows
   * only one user and one group.
   */
  boolean isForeign(FileStatus file) {
    return !privileged && (file.user() != user || file.group() != group);
  }

  /** The mode that gives the owner of a stand-in the rights that the user has in {@code folder}. */
  int modeFor(Path folder, FileStatus status) {
    if (privileged || status.user() == user) {
      return status.mode();
    }
    return (status.mode() & ~FileStatus.OWNER)
        | (Files.isReadable(folder) ? 0400 : 0)
        | (Files.isWritable(folder) ? 0200 : 0)
        | (Files.isExecutable(folder) ? 0100 : 0);
  }
}
