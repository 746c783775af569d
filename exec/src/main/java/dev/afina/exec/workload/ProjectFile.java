package dev.afina.exec.workload;

import dev.afina.exec.BadInput;
import dev.afina.exec.FilePaths;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Stream;

/** Finds and reads afina.toml. */
public final class ProjectFile {
  public static final String NAME = "afina.toml";

  private ProjectFile() {}

  /** The project that {@code folder}, or the nearest folder above it, describes. */
  public static Project find(Path folder) throws IOException {
    return find(folder, 0);
  }

  /** The same, with {@code status} as the good exit status of each run that names none. */
  public static Project find(Path folder, int status) throws IOException {
    Path root =
        rootAbove(folder)
            .orElseThrow(() ->
                new BadInput(
                    "no-project",
                    "there is no "
                        + NAME
                        + " here or in a folder above; `afina init` writes one, or name the source"
                        + " files"));
    return read(root, top(root), status);
  }

  /** The project of the nearest folder that holds {@code path} and describes one, if any does. */
  public static Optional<Project> nearest(Path path) throws IOException {
    Optional<Path> root = rootAbove(path);
    if (root.isEmpty()) {
      return Optional.empty();
    }
    Section top = top(root.get());
    return top.table().keySet().equals(Set.of("slurm"))
        ? Optional.empty()
        : Optional.of(read(root.get(), top, 0));
  }

  /** Those of the nearest afina.toml, which need not describe a project. */
  public static SlurmOptions slurm(Path folder) throws IOException {
    Optional<Path> root = rootAbove(folder);
    return root.isPresent() ? SlurmOptions.in(top(root.get())) : SlurmOptions.DEFAULT;
  }

  /** The nearest folder that holds {@code path} and an afina.toml. */
  public static Optional<Path> rootAbove(Path path) throws IOException {
    return FilePaths.upFrom(path.toRealPath())
        .filter(folder -> Files.isRegularFile(folder.resolve(NAME)))
        .findFirst();
  }

  private static Section top(Path root) throws IOException {
    Section top = Section.read(root.resolve(NAME));
    top.allowOnly(
        List.of(
            "sources", "build", "program", "threads", "reassociate", "network", "run", "slurm"));
    return top;
  }

  private static Project read(Path root, Section top, int status) {
    // A mistake in it is named now, and not on the day that it is needed.
    SlurmOptions.in(top);
    List<String> sources = patterns(top, "sources", Project::matcher);
    Optional<Path> program =
        top.text("program").map(name -> inside(root, root.resolve(name), top, "program"));
    if (program.filter(Files::isDirectory).isPresent()) {
      throw top.fault("program", "names a folder, and not the executable that the build links");
    }
    List<Run> runs = top.sections("run").stream().map(run -> run(run, root, status)).toList();
    if (runs.stream()
            .map(run -> Optional.ofNullable(run.service()).map(Service::goal))
            .distinct()
            .count()
        > 1) {
      throw top.fault(
          "run",
          "has entries whose times cannot be added: all or none must be servers, with one `goal`");
    }
    boolean isJava = !runs.isEmpty() && runs.stream().allMatch(Run::startsJava);
    if (sources.isEmpty()
        && program.isEmpty()
        && !isJava
        && top.text("build").filter(line -> !line.isBlank()).isEmpty()) {
      throw top.missing("sources", "the files that Afina may change");
    }
    String build =
        sources.isEmpty()
            ? top.text("build").filter(line -> !line.isBlank()).orElse("")
            : top.requiredText("build", "the command that builds the program");
    if (runs.isEmpty()) {
      throw top.missing("run", "the command to time, in a [[run]] table");
    }
    return new Project(
        root,
        sources,
        build,
        program,
        top.count("threads"),
        top.flag("reassociate"),
        runs,
        top.flag("network"));
  }

  private static Run run(Section run, Path root, int status) {
    run.allowOnly(
        Stream.concat(
                Stream.of("command", "cwd", "env", "outputs", "ignore", "status"),
                Service.KEYS.stream())
            .toList());
    Optional<Service> service = Service.in(run);
    Path directory = inside(root, root.resolve(run.text("cwd").orElse(".")), run, "cwd");
    return new Run(
        run.requiredText("command", "the shell line that runs the program"),
        root.relativize(directory).toString(),
        run.textTable("env"),
        run.texts("outputs").stream()
            .map(output -> inside(root, directory.resolve(output), run, "outputs"))
            .map(output -> directory.relativize(output).toString())
            .toList(),
        Stream.concat(
                patterns(run, "ignore", Pattern::compile).stream(),
                service.map(Service::figure).filter(figure -> !figure.isEmpty()).stream())
            .toList(),
        run.number("status", 0, 255).orElse(status),
        service.orElse(null));
  }

  private static Path inside(Path root, Path path, Section section, String key) {
    if (!path.normalize().startsWith(root)) {
      throw section.fault(key, "leads out of the project's folder, to " + path.normalize());
    }
    return path.normalize();
  }

  private static List<String> patterns(Section section, String key, Consumer<String> compile) {
    List<String> patterns = section.texts(key);
    for (String pattern : patterns) {
      try {
        compile.accept(pattern);
      } catch (PatternSyntaxException malformed) {
        throw section.fault(
            key, "has the bad pattern " + pattern + ": " + malformed.getDescription());
      }
    }
    return patterns;
  }
}
