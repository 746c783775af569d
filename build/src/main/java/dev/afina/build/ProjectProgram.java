package dev.afina.build;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.afina.exec.BadInput;
import dev.afina.exec.process.Ending;
import dev.afina.exec.sandbox.Snapshot;
import dev.afina.exec.workload.Project;
import dev.afina.exec.workload.Run;
import dev.afina.frontend.Compilation;
import dev.afina.frontend.Language;
import dev.afina.frontend.SourceFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A program that its own build system builds, in the work tree. */
public final class ProjectProgram implements Program {
  private final Workshop workshop;
  private final Project project;
  private final ProjectCopy copy;
  private final Shims shims;
  private final List<Path> code;
  private final Snapshot original;
  private final List<Source> sources;
  private final Instruments instruments;

  /** The files that the user's own build does without, since they do not compile. */
  private final List<Path> failing;

  /** The last good build of each flavour, which the next one of that flavour starts from. */
  private final Map<Flavour, Snapshot> latest = new EnumMap<>(Flavour.class);

  /** Builds the project as it is, and leaves that build in the work tree. */
  public ProjectProgram(Workshop workshop, Project project) throws IOException {
    this.workshop = workshop;
    this.project = project;
    copy = new ProjectCopy(workshop, project);
    shims = new Shims(workshop);
    code =
        copy.prepare(shims).files().keySet().stream()
            .map(name -> Path.of("/", name))
            .filter(path -> Language.find(path).isPresent())
            .sorted()
            .toList();
    List<Path> changeable = changeable();
    touchAllCode();
    original =
        runBuild(shims.watching(), workshop.budget().remaining()).required(workshop.budget());
    latest.put(Flavour.PLAIN, original);
    Map<Path, CompilerCall> calls = shims.takeCalls();
    failing = failuresIn(calls);
    if (!failing.isEmpty()) {
      workshop.progress().note(concealed(failing.getFirst()));
    }
    sources = compiled(changeable, calls);
    instruments = new Instruments(workshop, sources);
  }

  private List<Path> changeable() {
    List<Path> matching =
        code.stream().filter(path -> project.mayChange(root().relativize(path))).toList();
    if (matching.isEmpty()) {
      throw new BadInput(
          "no-sources",
          "no C or Fortran file in " + root() + " matches `sources` = " + project.sources());
    }
    return matching;
  }

  private List<Source> compiled(List<Path> changeable, Map<Path, CompilerCall> calls)
      throws IOException {
    List<Path> all =
        code.stream().filter(path -> calls.containsKey(workshop.tree().copyOf(path))).toList();
    List<Source> found = new ArrayList<>();
    for (Path path : changeable) {
      CompilerCall call = calls.get(workshop.tree().copyOf(path));
      if (call != null) {
        List<Path> companions = all.stream().filter(other -> !other.equals(path)).toList();
        Compilation compilation =
            new Compilation(List.of(call.compiler()), call.flags(), call.directory(), companions);
        found.add(
            new Source(path, SourceFiles.read(workshop.tree().copyOf(path), path), compilation));
      }
    }
    if (found.isEmpty()) {
      throw new BadInput(
          "sources-not-compiled",
          "`"
              + project.build()
              + "` was not seen to compile any of `sources`. Afina builds a copy of the project, so"
              + " the build must name its files by relative paths, and find its compiler on PATH");
    }
    if (found.size() < changeable.size()) {
      workshop
          .progress()
          .note(
              "the build does not compile "
                  + (changeable.size() - found.size())
                  + " of the files in `sources`, so they are left alone");
    }
    return List.copyOf(found);
  }

  private List<Path> failuresIn(Map<Path, CompilerCall> calls) {
    return code.stream()
        .filter(path ->
            Optional.ofNullable(calls.get(workshop.tree().copyOf(path)))
                .filter(CompilerCall::failed)
                .isPresent())
        .toList();
  }

  private String concealed(Path failure) {
    return "`%s` exits with status 0 after an error of the compiler, in the call for %s"
        .formatted(project.build(), root().relativize(failure));
  }

  /** Makes every object stale, whether the user left it or a build of another flavour did. */
  private void touchAllCode() throws IOException {
    for (Path path : code) {
      if (Files.exists(workshop.tree().copyOf(path))) {
        Files.setLastModifiedTime(workshop.tree().copyOf(path), FileTime.from(Instant.now()));
      }
    }
  }

  private Build runBuild(Map<String, String> variables, double limitSeconds) throws IOException {
    shims.takeCalls();
    return copy.build(variables, limitSeconds);
  }

  @Override
  public List<Build> build(List<Variant> variants, double limitSeconds) throws IOException {
    List<Build> builds = new ArrayList<>();
    for (Variant variant : variants) {
      builds.add(build(variant, Math.min(limitSeconds, workshop.budget().remaining())));
    }
    return builds;
  }

  private Build build(Variant variant, double limitSeconds) throws IOException {
    workshop.tree().restore(latest.getOrDefault(variant.flavour(), original));
    if (!latest.containsKey(variant.flavour())) {
      touchAllCode();
    }
    List<Path> rewritten = new ArrayList<>();
    for (Source source : sources) {
      Path file = workshop.tree().copyOf(source.path());
      if (!Files.readString(file, ISO_8859_1).equals(variant.textOf(source))) {
        rewritten.add(Files.writeString(file, variant.textOf(source), ISO_8859_1));
      }
    }
    Build build = runBuild(shims.adding(instruments, variant.flavour()), limitSeconds);
    if (build instanceof Build.Made made) {
      Map<Path, CompilerCall> calls = shims.takeCalls();
      // The program of an earlier build would still be there, and pass for this one.
      Optional<Path> broken =
          failuresIn(calls).stream().filter(path -> !failing.contains(path)).findFirst();
      if (broken.isPresent()) {
        return new Build.Failed(Ending.of(1), concealed(broken.get()));
      }
      rewritten.removeAll(calls.keySet());
      if (!rewritten.isEmpty()) {
        String name = workshop.tree().inUsersTerms(rewritten.getFirst().toString());
        throw new BadInput(
            "sources-not-compiled",
            "`"
                + project.build()
                + "` did not compile "
                + name
                + " again after it changed; a rule lacks it as a prerequisite");
      }
      latest.put(variant.flavour(), made.files());
    }
    return build;
  }

  @Override
  public Path root() {
    return project.root();
  }

  @Override
  public List<Source> sources() {
    return sources;
  }

  @Override
  public List<Run> runs() {
    return copy.runs();
  }

  @Override
  public Snapshot original() {
    return original;
  }

  @Override
  public int buildsAtOnce() {
    return 1;
  }

  @Override
  public String buildCommand(Map<Path, Path> copies) {
    return project.build();
  }
}
