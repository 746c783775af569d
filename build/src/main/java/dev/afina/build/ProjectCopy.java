package dev.afina.build;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.afina.exec.process.Completion;
import dev.afina.exec.process.Shell;
import dev.afina.exec.sandbox.Inputs;
import dev.afina.exec.sandbox.Snapshot;
import dev.afina.exec.workload.Project;
import dev.afina.exec.workload.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Puts a project into the work tree, ready for its first build. */
record ProjectCopy(Workshop workshop, Project project) {
  private static final List<String> BUILD_FILES =
      List.of("Makefile", "makefile", "GNUmakefile", "CMakeLists.txt");

  /** Copies the project, and configures the CMake folders that its build command relies on. */
  Snapshot prepare(Shims shims) throws IOException {
    Inputs inputs =
        new Inputs(path ->
            workshop.isOwn(path) || CMakeCache.isGenerated(path) || BuildSystem.isBuiltByFpm(path));
    inputs.addAll(project.root());
    for (Path outside : mentionedOutside()) {
      inputs.addNamed(outside);
    }
    Snapshot files = inputs.snapshot();
    workshop.tree().restore(files);
    for (String name : files.folders()) {
      Path folder = Path.of("/", name);
      if (folder.startsWith(project.root())
          && Files.exists(folder.resolve(CMakeCache.FILE_NAME))
          && isBuiltIn(folder)) {
        // If this fails, so does the build, which then says why.
        workshop.run(
            new CMakeCache(folder).configureCommand(this::intoCopy, shims),
            workshop.tree().copyOf(folder),
            shims.watching(),
            workshop.budget().remaining());
      }
    }
    return files;
  }

  /** Runs the project's build on what the tree holds. */
  Build build(Map<String, String> variables, double limitSeconds) throws IOException {
    Completion completion =
        workshop.run(
            Shell.running(intoCopy(project.build())),
            workshop.tree().copyOf(project.root()),
            variables,
            limitSeconds);
    return completion.ending().succeeded()
        ? new Build.Made(workshop.tree().snapshot(), completion.seconds())
        : new Build.Failed(completion.ending(), workshop.tree().inUsersTerms(completion.errors()));
  }

  private boolean isBuiltIn(Path folder) {
    return project.build().contains(project.root().relativize(folder).toString());
  }

  private List<Path> mentionedOutside() throws IOException {
    List<Path> paths = new ArrayList<>(Mentions.upward(project.build(), project.root()));
    for (Run run : project.runs()) {
      paths.addAll(Mentions.upward(run.command(), project.root().resolve(run.directory())));
    }
    for (String name : BUILD_FILES) {
      Path file = project.root().resolve(name);
      if (Files.isRegularFile(file)) {
        paths.addAll(Mentions.upward(Files.readString(file, ISO_8859_1), project.root()));
      }
    }
    return paths.stream().filter(path -> !path.startsWith(project.root())).distinct().toList();
  }

  /** {@code text}, with each absolute path into the project made to lead into the copy. */
  String intoCopy(String text) {
    String root =
        "(?:(?<=-[IL])|(?<![\\w./-]))" + Pattern.quote(project.root().toString()) + "(?![\\w.-])";
    return text.replaceAll(
        root, Matcher.quoteReplacement(workshop.tree().copyOf(project.root()).toString()));
  }

  List<Run> runs() {
    return project.runs().stream().map(this::intoCopy).toList();
  }

  private Run intoCopy(Run run) {
    Map<String, String> environment = new HashMap<>(run.environment());
    environment.replaceAll((_, value) -> intoCopy(value));
    return new Run(
        intoCopy(run.command()), run.directory(), environment, run.outputs(), run.ignored());
  }
}
