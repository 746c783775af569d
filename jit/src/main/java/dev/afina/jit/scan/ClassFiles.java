package dev.afina.jit.scan;

import dev.afina.exec.BadInput;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;
import java.util.zip.ZipInputStream;

/** Finds the class files in a folder or a jar, and in the jars that either holds. */
final class ClassFiles {
  private static final int LIMIT_BYTES = 64 << 20;

  private ClassFiles() {}

  static boolean isJar(String name) {
    return name.toLowerCase(Locale.ROOT).endsWith(".jar");
  }

  /** Gives {@code action} the location and the bytes of each class, in a fixed order. */
  static void visit(Path entry, BiConsumer<String, byte[]> action) throws IOException {
    if (Files.isDirectory(entry)) {
      for (Path file : filesUnder(entry)) {
        visit(file, action);
      }
    } else if (isClass(entry.toString())) {
      try (InputStream stream = Files.newInputStream(entry)) {
        read(entry.toString(), stream, action);
      }
    } else {
      visitJar(entry, action);
    }
  }

  private static boolean isClass(String name) {
    return name.endsWith(".class");
  }

  private static List<Path> filesUnder(Path folder) throws IOException {
    try (Stream<Path> files = Files.walk(folder, FileVisitOption.FOLLOW_LINKS)) {
      return files
          .filter(file -> isClass(file.toString()) || isJar(file.toString()))
          .filter(Files::isRegularFile)
          .sorted()
          .toList();
    }
  }

  private static void visitJar(Path file, BiConsumer<String, byte[]> action) throws IOException {
    try (JarFile jar = open(file)) {
      for (JarEntry member : jar.versionedStream().toList()) {
        String place = file + "!/" + member.getName();
        try (InputStream stream = jar.getInputStream(member)) {
          if (isClass(place)) {
            read(place, stream, action);
          } else if (isJar(place)) {
            visitNested(place, new ZipInputStream(stream), action);
          }
        }
      }
    } catch (ZipException | EOFException damaged) {
      throw notAJar(file, damaged);
    }
  }

  /** Reads a jar inside a jar, as Spring Boot packs them. */
  private static void visitNested(
      String place, ZipInputStream jar, BiConsumer<String, byte[]> action) throws IOException {
    for (ZipEntry member = jar.getNextEntry(); member != null; member = jar.getNextEntry()) {
      if (isClass(member.getName())) {
        read(place + "!/" + member.getName(), jar, action);
      }
    }
  }

  private static void read(String place, InputStream stream, BiConsumer<String, byte[]> action)
      throws IOException {
    byte[] bytes = stream.readNBytes(LIMIT_BYTES + 1);
    if (bytes.length > LIMIT_BYTES) {
      throw new BadInput("too-large", place + " is larger than " + (LIMIT_BYTES >> 20) + " MB");
    }
    action.accept(place, bytes);
  }

  /** The entries in the {@code Class-Path} of a jar's manifest. Anything else has none. */
  static List<Path> namedByManifestOf(Path entry) throws IOException {
    if (Files.isDirectory(entry) || isClass(entry.toString())) {
      return List.of();
    }
    try (JarFile jar = open(entry)) {
      return Stream.ofNullable(jar.getManifest())
          .flatMap(it -> Stream.ofNullable(it.getMainAttributes().getValue("Class-Path")))
          .flatMap(urls -> Stream.of(urls.strip().split("\\s+", -1)))
          .flatMap(url -> fileAt(url, entry).stream())
          .toList();
    } catch (ZipException noJar) {
      return List.of();
    }
  }

  private static Optional<Path> fileAt(String url, Path jar) {
    try {
      return Optional.of(jar.toUri().resolve(url))
          .filter(uri -> "file".equals(uri.getScheme()))
          .map(Path::of);
    } catch (IllegalArgumentException malformed) {
      return Optional.empty();
    }
  }

  private static JarFile open(Path file) throws IOException {
    return new JarFile(file.toFile(), false, ZipFile.OPEN_READ, Runtime.version());
  }

  private static BadInput notAJar(Path file, IOException cause) {
    return new BadInput(
        "not-a-jar",
        "%s is no jar, class or folder of classes (%s)".formatted(file, cause.getMessage()),
        cause);
  }
}
