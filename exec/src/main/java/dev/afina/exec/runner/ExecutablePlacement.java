package dev.afina.exec.runner;

import dev.afina.exec.BadInput;
import dev.afina.exec.process.Shell;
import dev.afina.exec.sandbox.Level;
import dev.afina.exec.sandbox.Snapshot;
import dev.afina.exec.trial.Configuration;
import dev.afina.exec.workload.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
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
    if (program.sandbox().level() != Level.OVERLAY) {
      // In a copy, a link to the executable has become a file of its own.
      for (Run run : program.workload().runs()) {
        run.words().stream()
            .flatMap(word -> aliasNamedBy(word, run).stream())
            .filter(Files::isSymbolicLink)
            .filter(alias -> !PathMentions.isSystem(alias))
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
    if (configuration.launch().executablePath() != null) {
      return mapped.apply(
          run.withWords(word ->
              aliasNamedBy(word, run).isPresent() ? Shell.quoted(target.toString()) : word));
    }
    Optional<Path> alias = aliasNamedBy(run.programWord(), run);
    if (target.equals(executable) || alias.isEmpty()) {
      return mapped.apply(run);
    }
    // PATH or an absolute link would lead to the original, and not to the copy.
    if (run.programWord().contains("/")) {
      boolean absolute = PathMentions.unquoted(run.programWord()).startsWith("/");
      return mapped.apply(
          run.withWords(word ->
              absolute && word.equals(run.programWord()) ? Shell.quoted(target.toString()) : word));
    }
    String folder = Shell.quoted(String.valueOf(link(alias.get(), target).getParent()));
    Run inside = mapped.apply(run);
    return inside.withCommand("PATH=" + folder + ":$PATH; " + inside.command());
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
        .filter(file ->
            file.equals(executable) || (Files.isRegularFile(file) && Files.isExecutable(file)))
        .findFirst()
        .filter(this::isExecutable);
  }

  private boolean isExecutable(Path path) {
    try {
      return path.equals(executable) || path.toRealPath().equals(executable);
    } catch (IOException missing) {
      return false;
    }
  }

  private Path stored(Configuration configuration) throws IOException {
    Path original = built(configuration);
    if (configuration.executable() == null) {
      return original;
    }
    Path file = Path.of(configuration.executable());
    Version version = new Version(file, Files.getLastModifiedTime(file), Files.size(file));
    Path copy = replacements.get(version);
    if (copy == null) {
      copy = Files.copy(file, context.supervisor().newFolder("executable").resolve("copy"));
      Files.setPosixFilePermissions(copy, Files.getPosixFilePermissions(original));
      replacements.put(version, copy);
    }
    return copy;
  }

  /** A link with the name of {@code alias}, alone in its folder. */
  private Path link(Path alias, Path target) throws IOException {
    Path link = links.get(List.of(alias, target));
    if (link == null) {
      link = context.supervisor().newFolder("link").resolve(alias.getFileName());
      links.put(List.of(alias, target), Files.createSymbolicLink(link, target));
    }
    return link;
  }
}
