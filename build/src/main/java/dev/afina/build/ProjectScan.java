package dev.afina.build;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.afina.exec.FileKind;
import dev.afina.exec.FilePaths;
import dev.afina.exec.runner.BuildContext;
import dev.afina.exec.runner.PathMentions;
import dev.afina.exec.workload.Project;
import java.io.File;
import java.io.IOException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One walk over a project, which tells its sources and build files from its data by their names.
 */
final class ProjectScan extends SimpleFileVisitor<Path> {
  private static final Pattern SOURCE =
      Pattern.compile(
          "(?i).*\\.(c|cc|cp|cpp|cxx|c\\+\\+|cu|cuh|h|hh|hpp|hxx|inc|inl|ipp|tcc|tpp|s|asm|fi|fh|fypp"
              + "|f|for|ftn|fpp|f77|f90|f95|f03|f08|java|kt|scala|rs|go|y|l)(\\.in)?");
  private static final Pattern BUILD_FILE =
      Pattern.compile(
          "(?i)(gnu)?makefile.*|make\\..*|.*\\.(mk|mak|cmake|gradle|kts|ld)(\\.in)?|cmakelists\\.txt"
              + "|configure(\\.ac)?|meson\\.build|(fpm|cargo)\\.toml|(pom|build)\\.xml");
  private static final Pattern OBJECT = Pattern.compile(".*\\.(o|a|so|mod)");
  private static final Pattern SCRIPT =
      Pattern.compile("(?<![\\w.+-])[\\w.+-]{1,100}\\.(sh|bash|py|pl|awk|sed|m4)\\b");

  /** A folder outside the project, or a linked one, may be a whole disk. */
  private static final int MOST_ENTRIES_OUTSIDE = 20_000;

  private final BuildContext context;
  private final Project project;
  private final Instant start = Instant.now();
  private final Map<String, List<Path>> byName = new HashMap<>();
  private final Set<Path> inputs = new TreeSet<>();
  private final Set<Path> folders = new HashSet<>();
  private final Set<Path> fromTheFuture = new TreeSet<>();
  private final Set<Path> leftovers = new TreeSet<>();
  private final List<CMakeCache> caches = new ArrayList<>();
  private final Deque<Path> foreign = new ArrayDeque<>();
  private final List<Path> outside;
  private int entriesOutside;

  ProjectScan(BuildContext context, Project project) throws IOException {
    this.context = context;
    this.project = project;
    outside = mentionedOutside();
    for (Path top : Stream.concat(Stream.of(project.root()), outside.stream()).toList()) {
      Files.walkFileTree(top, Set.of(FileVisitOption.FOLLOW_LINKS), Integer.MAX_VALUE, this);
    }
    addScripts();
    inputs.addAll(Includes.closure(inputs, (name, _) -> named(name)));
    inputs.removeIf(file -> !Files.isReadable(file));
  }

  /** The sources, headers, include files and build files. */
  Set<Path> inputs() {
    return inputs;
  }

  /** What the build names outside the project. */
  List<Path> outside() {
    return outside;
  }

  /** Other files, whose times lie ahead. */
  Set<Path> fromTheFuture() {
    return fromTheFuture;
  }

  /** What the user's own builds have left, and would keep the compilers from being seen. */
  Set<Path> leftovers() {
    return leftovers;
  }

  List<CMakeCache> caches() {
    return caches;
  }

  /** The sources, build files and objects that have been written beside those that it found. */
  List<Path> changedSince() {
    return folders.stream()
        .map(folder ->
            folder.toFile().listFiles((_, name) -> isInput(name) || OBJECT.matcher(name).matches()))
        .flatMap(files -> files == null ? Stream.empty() : Stream.of(files))
        .filter(file -> file.lastModified() > start.toEpochMilli() && file.isFile())
        .map(File::toPath)
        .toList();
  }

  private static boolean isInput(String name) {
    return SOURCE.matcher(name).matches() || BUILD_FILE.matcher(name).matches();
  }

  private List<Path> mentionedOutside() throws IOException {
    List<Path> paths = new ArrayList<>(PathMentions.upward(project.build(), project.root()));
    for (String name : List.of("Makefile", "makefile", "GNUmakefile", "CMakeLists.txt")) {
      Path file = project.root().resolve(name);
      if (Files.isRegularFile(file)) {
        paths.addAll(PathMentions.upward(Files.readString(file, ISO_8859_1), project.root()));
      }
    }
    return paths.stream().filter(path -> !path.startsWith(project.root())).distinct().toList();
  }

  private void addScripts() throws IOException {
    List<String> texts = new ArrayList<>(List.of(project.build()));
    for (String word : project.build().split("[\\s;&|()'\"]+", -1)) {
      PathMentions.resolve(word, project.root())
          .filter(FileKind.SCRIPT::matches)
          .ifPresent(inputs::add);
    }
    for (Path file : inputs) {
      if (BUILD_FILE.matcher(file.getFileName().toString()).matches() && Files.isReadable(file)) {
        texts.add(Files.readString(file, ISO_8859_1));
      }
    }
    for (String text : texts) {
      SCRIPT.matcher(text).results().forEach(name -> inputs.addAll(named(name.group())));
    }
  }

  private List<Path> named(String path) {
    return byName.getOrDefault(path.substring(path.lastIndexOf('/') + 1), List.of());
  }

  @Override
  public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes attributes) {
    if (!folder.equals(project.root()) && (isLeftover(folder) || isExcluded(folder))) {
      return FileVisitResult.SKIP_SUBTREE;
    }
    if (Files.isSymbolicLink(folder) || !folder.startsWith(project.root())) {
      foreign.push(folder);
    }
    return FileVisitResult.CONTINUE;
  }

  @Override
  public FileVisitResult postVisitDirectory(Path folder, @Nullable IOException failure) {
    foreign.remove(folder);
    return FileVisitResult.CONTINUE;
  }

  private boolean isExcluded(Path folder) {
    Path real = FilePaths.real(folder);
    String name = String.valueOf(folder.getFileName());
    return (name.startsWith(".") && !(project.sources() + project.build()).contains(name + "/"))
        || real.equals(FilePaths.real(context.out()))
        || real.equals(context.supervisor().scratch())
        || (Files.exists(folder.resolve("afina.patch"))
            && Files.exists(folder.resolve("result.json")));
  }

  private boolean isLeftover(Path path) {
    boolean left = CMakeCache.isGenerated(path) || BuildSystem.isBuiltByFpm(path);
    if (left) {
      leftovers.add(path);
    }
    return left;
  }

  @Override
  public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
    if (!foreign.isEmpty() && ++entriesOutside > MOST_ENTRIES_OUTSIDE) {
      return FileVisitResult.SKIP_SIBLINGS;
    }
    String name = file.getFileName().toString();
    if (name.equals(CMakeCache.FILE_NAME) && file.startsWith(project.root())) {
      caches.add(new CMakeCache(file.resolveSibling("")));
    }
    if (attributes.isRegularFile()
        && attributes.size() <= Includes.LARGEST_BYTES
        && !isLeftover(file)) {
      byName.computeIfAbsent(name, _ -> new ArrayList<>(1)).add(file);
      boolean isObject = OBJECT.matcher(name).matches();
      if (isInput(name) || isObject) {
        folders.add(file.resolveSibling(""));
      }
      if (isInput(name)) {
        inputs.add(file);
      } else if (attributes.lastModifiedTime().toInstant().isAfter(start)
          && (Files.isExecutable(file) || isObject)) {
        fromTheFuture.add(file);
      }
    }
    return FileVisitResult.CONTINUE;
  }

  /** A loop of links, or what cannot be read, is no input of the build either. */
  @Override
  public FileVisitResult visitFileFailed(Path file, IOException failure) {
    return FileVisitResult.CONTINUE;
  }
}
