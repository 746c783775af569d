package dev.afina.build;

import dev.afina.exec.process.Supervisor;
import dev.afina.exec.sandbox.Snapshot;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;

/**
 * Puts the user's own jars in the place of rebuilt ones with the same entries. An archive of
 * classes fits a jar by its time and size, so it then fits the user's.
 */
final class RebuiltJars {
  private RebuiltJars() {}

  static Snapshot usersOwn(Snapshot built, Supervisor supervisor) throws IOException {
    Map<Path, Path> own = new HashMap<>();
    for (Map.Entry<Path, Path> file : built.files().entrySet()) {
      Path users = file.getKey();
      if (users.toString().endsWith(".jar")
          && Files.isRegularFile(users)
          && haveSameEntries(users, file.getValue())) {
        own.put(
            users,
            Files.copy(
                users,
                supervisor.newFolder("jar").resolve(users.getFileName()),
                StandardCopyOption.COPY_ATTRIBUTES));
      }
    }
    return Snapshot.of(own);
  }

  private static boolean haveSameEntries(Path one, Path other) throws IOException {
    try {
      return Files.isRegularFile(other) && checksums(one).equals(checksums(other));
    } catch (ZipException noJar) {
      return false;
    }
  }

  /** Older versions of Maven write the time into their own entries. */
  private static Map<String, Long> checksums(Path jar) throws IOException {
    try (ZipFile file = new ZipFile(jar.toFile())) {
      return file.stream()
          .filter(entry -> !entry.getName().startsWith("META-INF/maven/"))
          .collect(Collectors.toMap(ZipEntry::getName, ZipEntry::getCrc, (first, _) -> first));
    }
  }
}
