package dev.afina.jit.scan;

import static java.util.Objects.requireNonNull;

import dev.afina.bytecode.Features;
import dev.afina.bytecode.MethodBody;
import dev.afina.bytecode.MethodId;
import dev.afina.bytecode.MethodReader;
import dev.afina.exec.BadInput;
import dev.afina.exec.Progress;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.objectweb.asm.ClassReader;

/** Jars, class folders and class files. Of two classes with one name, the first counts. */
public record ClassPath(List<Path> entries) {
  public ClassPath {
    entries = List.copyOf(entries);
  }

  /** What a user names: paths, or lists of them as for {@code java -cp}, with its {@code *}. */
  public static ClassPath named(List<String> lists, Path directory) throws IOException {
    List<Path> entries = new ArrayList<>();
    for (String list : lists) {
      boolean isOnePath = Files.exists(directory.resolve(list));
      for (String name : isOnePath ? List.of(list) : List.of(list.split(File.pathSeparator, -1))) {
        Path entry = directory.resolve(name);
        if (entry.endsWith("*")) {
          entries.addAll(jarsIn(requireNonNull(entry.getParent())));
        } else if (Files.exists(entry)) {
          entries.add(entry);
        } else {
          throw new NoSuchFileException(name);
        }
      }
    }
    return new ClassPath(entries);
  }

  /** What a JVM in {@code directory} finds at {@code paths}. Like it, this skips missing ones. */
  public static ClassPath existing(List<String> paths, Path directory) {
    return new ClassPath(paths.stream().map(directory::resolve).filter(Files::exists).toList());
  }

  private static List<Path> jarsIn(Path folder) throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      return files.filter(file -> ClassFiles.isJar(file.toString())).sorted().toList();
    }
  }

  /** With the entries that its jars' manifests add, as the JVM would. */
  public ClassPath followingManifests() throws IOException {
    List<Path> found = new ArrayList<>(entries);
    for (int index = 0; index < found.size(); index++) {
      for (Path next : ClassFiles.namedByManifestOf(found.get(index))) {
        if (Files.exists(next) && !found.contains(next)) {
          found.add(next);
        }
      }
    }
    return new ClassPath(found);
  }

  /** Reads each method that has bytecode. A class that cannot be read is reported and skipped. */
  public void forEachMethod(Consumer<MethodBody> action, Progress progress) throws IOException {
    Set<String> seen = new HashSet<>();
    try (URLClassLoader ancestors =
        new URLClassLoader(urls(), ClassLoader.getPlatformClassLoader())) {
      MethodReader reader = new MethodReader(ancestors);
      for (Path entry : entries) {
        ClassFiles.visit(
            entry,
            (place, bytes) -> {
              List<MethodBody> methods = List.of();
              try {
                ClassReader type = new ClassReader(bytes);
                methods = seen.add(type.getClassName()) ? reader.read(type) : methods;
              } catch (RuntimeException damaged) {
                if (place.equals(entry.toString())) {
                  throw new BadInput("not-a-class", place + " cannot be read as a class", damaged);
                }
                progress.reason(
                    place, "not-a-class", "it cannot be read as a class, and is skipped");
              }
              methods.stream().filter(method -> method.instructions() > 0).forEach(action);
            });
      }
    }
  }

  /** The features of the methods that {@code wanted} accepts. */
  public Map<MethodId, Features> features(Predicate<MethodBody> wanted, Progress progress)
      throws IOException {
    Map<MethodId, Features> features = new LinkedHashMap<>();
    forEachMethod(
        method -> {
          if (wanted.test(method)) {
            features.put(method.id(), method.features());
          }
        },
        progress);
    return features;
  }

  /**
   * Looks up only the classes of these {@code methods}, and passes over those that it cannot find
   * or read.
   */
  public Map<MethodId, Features> featuresOf(Set<MethodId> methods) throws IOException {
    Map<MethodId, Features> features = new HashMap<>();
    try (URLClassLoader loader = new URLClassLoader(urls(), ClassLoader.getPlatformClassLoader())) {
      MethodReader reader = new MethodReader(loader);
      for (String owner : methods.stream().map(MethodId::owner).distinct().toList()) {
        if (loader.findResource(owner + ".class") != null) {
          try (InputStream file = requireNonNull(loader.getResourceAsStream(owner + ".class"))) {
            reader.read(new ClassReader(file)).stream()
                .filter(method -> methods.contains(method.id()))
                .forEach(method -> features.put(method.id(), method.features()));
          } catch (RuntimeException unreadable) {
            // Its methods keep the default plan.
          }
        }
      }
    }
    return features;
  }

  private URL[] urls() throws MalformedURLException {
    URL[] urls = new URL[entries.size()];
    for (int index = 0; index < urls.length; index++) {
      urls[index] = entries.get(index).toUri().toURL();
    }
    return urls;
  }
}
