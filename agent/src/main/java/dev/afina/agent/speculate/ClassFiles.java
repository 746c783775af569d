package dev.afina.agent.speculate;

import static java.util.Objects.requireNonNull;

import dev.afina.agent.chunk.ReflectiveAccess;
import java.io.IOException;
import java.io.InputStream;
import java.util.Map;
import java.util.Objects;
import java.util.WeakHashMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;

/** Finds the class files that a nest needs. At load time it keeps only their checksums. */
final class ClassFiles {
  private final ReflectiveAccess access;
  private final Map<ClassLoader, Map<String, Long>> checksums = new WeakHashMap<>();

  ClassFiles(ReflectiveAccess access) {
    this.access = access;
  }

  void note(ClassLoader loader, String name, long checksum) {
    loadedBy(loader).put(name, checksum);
  }

  synchronized int count() {
    int count = 0;
    for (Map<String, Long> loaded : checksums.values()) {
      count += loaded.size();
    }
    return count;
  }

  void forget(ClassLoader loader, String name) {
    loadedBy(loader).remove(name);
  }

  private synchronized Map<String, Long> loadedBy(ClassLoader loader) {
    checksums.putIfAbsent(loader, new ConcurrentHashMap<>());
    return requireNonNull(checksums.get(loader));
  }

  static long checksum(byte[] bytes) {
    CRC32 sum = new CRC32();
    sum.update(bytes);
    return sum.getValue() + ((long) bytes.length << Integer.SIZE);
  }

  /** Empty if the class is uninitialized (a version would skip that), or its file has changed. */
  byte[] read(@Nullable ClassLoader from, String name) {
    try {
      Class<?> type = Class.forName(name.replace('/', '.'), false, from);
      ClassLoader loader = type.getClassLoader();
      try (InputStream file = type.getResourceAsStream("/" + name + ".class")) {
        byte[] bytes = file == null ? new byte[0] : file.readAllBytes();
        boolean same =
            loader != null && Objects.equals(loadedBy(loader).get(name), checksum(bytes));
        return same && access.isInitialized(type) ? bytes : new byte[0];
      }
    } catch (IOException | ReflectiveOperationException | LinkageError absent) {
      return new byte[0];
    }
  }
}
