package dev.afina.exec.runner;

import dev.afina.exec.BadInput;
import dev.afina.exec.sandbox.Sandbox;
import dev.afina.exec.sandbox.Snapshot;
import dev.afina.exec.trial.Build;
import dev.afina.exec.trial.Configuration;
import dev.afina.exec.workload.Project;
import dev.afina.exec.workload.Run;
import dev.afina.exec.workload.Workload;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** A program that needs no build: a java command, or an executable that is linked already. */
public final class CommandProgram implements Program {
  private static final Set<String> CLASS_PATH_OPTIONS =
      Set.of("-cp", "-classpath", "--class-path", "-p", "--module-path", "-jar");

  private final Workload workload;
  private final Sandbox sandbox;
  private final Map<Path, Path> frozen = new HashMap<>();

  /** For a command in a working folder, which may be too large to copy whole. */
  public CommandProgram(BuildContext context, Workload workload) throws IOException {
    this(context, workload, List.of());
  }

  /** For a project, whose root a sandbox may copy whole. */
  public CommandProgram(BuildContext context, Project project) throws IOException {
    this(context, withRealExecutable(project.workload()), List.of(project.root()));
  }

  private CommandProgram(BuildContext context, Workload workload, List<Path> projects)
      throws IOException {
    this.workload = workload;
    List<Path> whole = new ArrayList<>(projects);
    List<Path> nearby = new ArrayList<>(projects.isEmpty() ? List.of(workload.root()) : List.of());
    List<Path> named = new ArrayList<>(PathMentions.inRuns(workload));
    for (Path entry : classPath(context.environment())) {
      named.add(entry);
      if (Files.isDirectory(entry) && !workload.root().startsWith(entry)) {
        whole.add(entry);
      } else if (entry.toString().endsWith(".jar")) {
        // Its manifest may name other jars.
        named.addAll(beside(entry, "."));
      }
    }
    if (workload.executable().isPresent()) {
      Path executable = existing(workload.executable().get());
      Path copy = context.supervisor().newFolder("frozen").resolve(executable.getFileName());
      frozen.put(executable, Files.copy(executable, copy, StandardCopyOption.COPY_ATTRIBUTES));
      named.add(executable);
      named.addAll(beside(executable, ".", "../lib", "../lib64"));
    }
    sandbox = context.sandbox(whole, nearby, named.stream().distinct().toList());
  }

  private static Workload withRealExecutable(Workload workload) throws IOException {
    if (workload.executable().isEmpty()) {
      return workload;
    }
    Path real = existing(workload.executable().get()).toRealPath();
    return new Workload(workload.root(), workload.runs(), Optional.of(real), workload.network());
  }

  private static Path existing(Path executable) {
    if (!Files.isRegularFile(executable)) {
      throw new BadInput("no-program", "there is no program " + executable + ", and no `build`");
    }
    return executable;
  }

  private static List<Path> beside(Path file, String... folders) {
    return Stream.of(folders)
        .map(folder -> file.resolveSibling(folder).normalize())
        .filter(folder -> Files.isDirectory(folder) && !PathMentions.isSystem(folder))
        .toList();
  }

  private List<Path> classPath(Map<String, String> environment) {
    List<Path> entries = new ArrayList<>();
    for (Run run : workload.runs().stream().filter(Run::startsJava).toList()) {
      List<String> lists = new ArrayList<>();
      lists.add(
          run.environment().getOrDefault("CLASSPATH", environment.getOrDefault("CLASSPATH", ".")));
      List<String> words =
          run.words().stream()
              .map(PathMentions::unquoted)
              .flatMap(word -> Stream.of(word.split("(?<=-path)=", 2)))
              .toList();
      for (int index = 1; index < words.size(); index++) {
        if (CLASS_PATH_OPTIONS.contains(words.get(index - 1))) {
          lists.add(words.get(index));
        }
      }
      Path directory = workload.root().resolve(run.directory());
      for (String entry : String.join(":", lists).split(":", -1)) {
        PathMentions.resolve(entry.replaceFirst("\\*$", ""), directory).ifPresent(entries::add);
      }
    }
    return entries;
  }

  @Override
  public Workload workload() {
    return workload;
  }

  @Override
  public Sandbox sandbox() {
    return sandbox;
  }

  @Override
  public Map<Path, Path> frozen() {
    return Map.copyOf(frozen);
  }

  @Override
  public List<Build> build(List<Configuration> configurations, double limitSeconds) {
    return Collections.nCopies(configurations.size(), new Build.Made(0));
  }

  @Override
  public Snapshot filesOf(Configuration configuration) {
    return Snapshot.of(frozen);
  }
}
