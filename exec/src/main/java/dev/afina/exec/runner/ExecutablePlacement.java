package dev.afina.exec.runner;

import dev.afina.exec.BadInput;
import dev.afina.exec.FilePaths;
import dev.afina.exec.process.Shell;
import dev.afina.exec.sandbox.FileTrees;
import dev.afina.exec.sandbox.Level;
import dev.afina.exec.sandbox.Snapshot;
import dev.afina.exec.trial.Configuration;
import dev.afina.exec.workload.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermission;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Puts the executable of a configuration where it is to be started, and leads the runs to it. */
final class ExecutablePlacement {
  private final BuildContext context;
  private final Program program;
  private final Path executable;
  private final Map<Version, Path> replacements = new HashMap<>();
  private final Map<List<Path>, Path> links = new HashMap<>();

  private record Version(Path file, FileTime modified, long size) {}

  ExecutablePlacement(BuildContext context, Program program, Path executable) {
    this.context = context;
    this.program = program;
    this.executable = executable;
  }

  /** Where Afina can read the executable that the build of {@code configuration} has left. */
  Path built(Configuration configuration) {
    return program
        .filesOf(configuration)
        .contentOf(executable)
        .orElseThrow(() -> new BadInput("no-program", "the build left no file " + executable));
  }

  /** What is added to the files of the build. */
  Snapshot files(Configuration configuration) throws IOException {
    Path target = target(configuration);
    Snapshot files = Snapshot.EMPTY.with(target, stored(configuration));
    Set<Path> aliases = new HashSet<>(Set.of(executable));
    if (isCopy()) {
      for (Run run : program.workload().runs()) {
        run.words().stream()
            .filter(word -> word.contains("/") && !isAbsolute(word))
            .flatMap(word -> aliasNamedBy(word, run).stream())
            .filter(Files::isSymbolicLink)
            .forEach(aliases::add);
      }
    }
    aliases.remove(target);
    for (Path alias : aliases) {
      files = files.with(alias, link(alias, inside(target)));
    }
    return files;
  }

  /** {@code run} as the sandbox is to start it, given that it has been {@code mapped} there. */
  Run redirected(Run run, UnaryOperator<Run> mapped, Configuration configuration)
      throws IOException {
    Path target = inside(target(configuration));
    boolean moved = configuration.launch().executablePath() != null;
    Map<String, String> words = new HashMap<>();
    String prefix = "";
    for (String word : run.words()) {
      for (Path alias : aliasNamedBy(word, run).stream().toList()) {
        boolean missesIt = isCopy() && (Files.isSymbolicLink(alias) || !target.equals(executable));
        if (moved) {
          words.put(word, Shell.quoted(target.toString()));
        } else if (missesIt && isAbsolute(word)) {
          Path start = Files.isSymbolicLink(alias) ? link(alias, target) : target;
          words.put(word, Shell.quoted(start.toString()));
        } else if (missesIt && !word.contains("/")) {
          // The word stays, since a program may go by its own name.
          prefix = "PATH=" + Shell.quoted(link(alias, target).getParent() + ":") + "$PATH; ";
        }
      }
    }
    Run started = mapped.apply(run.withWords(word -> words.getOrDefault(word, word)));
    return started.withCommand(prefix + started.command());
  }

  /** In a copy, a link to the executable has become a file of its own, or leads to the user's. */
  private boolean isCopy() {
    return program.sandbox().level() != Level.OVERLAY;
  }

  private static boolean isAbsolute(String word) {
    return PathMentions.unquoted(word).startsWith("/");
  }

  private Path target(Configuration configuration) {
    String path = configuration.launch().executablePath();
    return path == null ? executable : Path.of(path);
  }

  /** Goes by way of the root, since the sandbox maps only inputs, and the out folder is none. */
  private Path inside(Path path) {
    Path root = program.workload().root();
    return program.sandbox().inside(root).resolve(root.relativize(path)).normalize();
  }

  /** The path that {@code word} of the command stands for, if that leads to the executable. */
  private Optional<Path> aliasNamedBy(String word, Run run) {
    String name = PathMentions.unquoted(word);
    Path directory = program.workload().root().resolve(run.directory());
    if (name.contains("/")) {
      return Optional.of(directory.resolve(name).normalize()).filter(this::isExecutable);
    }
    if (!word.equals(run.programWord())) {
      return Optional.empty();
    }
    String path =
        run.environment().getOrDefault("PATH", context.environment().getOrDefault("PATH", ""));
    return Stream.of(path.split(":", -1))
        .map(folder -> directory.resolve(folder).resolve(name).normalize())
        .filter(
            file -> isExecutable(file) || (Files.isRegularFile(file) && Files.isExecutable(file)))
        .findFirst()
        .filter(this::isExecutable);
  }

  private boolean isExecutable(Path path) {
    return path.equals(executable) || FilePaths.real(path).equals(executable);
  }

  private synchronized Path stored(Configuration configuration) throws IOException {
    Path original = built(configuration);
    if (configuration.executable() == null) {
      return original;
    }
    Path file = Path.of(configuration.executable());
    Version version = new Version(file, Files.getLastModifiedTime(file), Files.size(file));
    Path stored = replacements.get(version);
    if (stored == null) {
      stored = store(file.toRealPath(), Files.getPosixFilePermissions(original));
      replacements.put(version, stored);
    }
    return stored;
  }

  /** Links to a file in the scratch folder, unless it needs another mode. Any other is copied. */
  private Path store(Path file, Set<PosixFilePermission> mode) throws IOException {
    Path stored = context.supervisor().newFolder("executable").resolve("stored");
    if (file.startsWith(context.supervisor().scratch())
        && Files.getPosixFilePermissions(file).equals(mode)) {
      FileTrees.linkOrCopy(file, stored);
    } else {
      Files.setPosixFilePermissions(Files.copy(file, stored), mode);
    }
    return stored;
  }

  /** A link with the name of {@code alias}, alone in its folder. */
  private synchronized Path link(Path alias, Path target) throws IOException {
    Path link = links.get(List.of(alias, target));
    if (link == null) {
      link = context.supervisor().newFolder("link").resolve(alias.getFileName());
      links.put(List.of(alias, target), Files.createSymbolicLink(link, target));
    }
    return link;
  }
}
