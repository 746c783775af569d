package dev.afina.build;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;

import dev.afina.exec.BadInput;
import dev.afina.exec.process.Ending;
import dev.afina.exec.sandbox.Snapshot;
import dev.afina.exec.sandbox.WorkTree;
import dev.afina.exec.trial.Harness;
import dev.afina.exec.trial.LocalExecutor;
import dev.afina.exec.trial.Outcome;
import dev.afina.exec.trial.Trial;
import dev.afina.exec.workload.Project;
import dev.afina.exec.workload.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Builds a project's program with the relocations that a layout needs. */
public record Relinking(Workshop workshop, Project project, Path program) {
  private static final String LINK_FLAG = "-Wl,--emit-relocs";

  /**
   * Its trials run in another tree than the build did, as the user will run the result elsewhere.
   *
   * @param changes of the sources, from the tuning of their loops
   * @param settings for every run
   */
  public Harness harness(Map<Path, String> changes, Map<String, String> settings)
      throws IOException {
    Snapshot built = build(changes);
    String name = WorkTree.nameOf(program);
    String stored = built.files().get(name);
    if (stored == null || Files.isSymbolicLink(Path.of(stored))) {
      throw new BadInput(
          "no-program",
          "`%s` left no file %s; `program` names the executable that it links, and no link to it"
              .formatted(project.build(), project.root().relativize(program)));
    }
    Harness atHome = harnessIn(workshop, built, settings);
    Workshop elsewhere = workshop.inNewTree();
    Harness moved = harnessIn(elsewhere, built, settings);
    workshop.tree().restore(Snapshot.EMPTY);
    if (!succeeds(moved) && succeeds(atHome)) {
      throw new BadInput(
          "not-movable",
          ("%s works only in the folder that it was built in, which is a temporary copy; link it"
                  + " with %s yourself, and use `afina tune -- ./PROGRAM ARGS`")
              .formatted(project.root().relativize(program), LINK_FLAG));
    }
    workshop.tree().restore(Snapshot.EMPTY);
    return moved;
  }

  private Snapshot build(Map<Path, String> changes) throws IOException {
    ProjectCopy copy = new ProjectCopy(workshop, project);
    Shims shims = new Shims(workshop);
    copy.prepare(shims);
    for (Map.Entry<Path, String> change : changes.entrySet()) {
      Files.writeString(workshop.tree().copyOf(change.getKey()), change.getValue(), ISO_8859_1);
    }
    // An earlier build has no relocations, and would count as up to date.
    Files.deleteIfExists(workshop.tree().copyOf(program));
    return copy.build(shims.linkingWith(LINK_FLAG), workshop.budget().remaining())
        .required(workshop.budget());
  }

  private Harness harnessIn(Workshop place, Snapshot built, Map<String, String> settings) {
    String name = WorkTree.nameOf(program);
    List<Run> runs = new ProjectCopy(place, project).runs();
    return new Harness(
        program,
        Path.of(requireNonNull(built.files().get(name))),
        project.runs().stream().map(Run::command).collect(Collectors.joining("; ")),
        new LocalExecutor(place.supervisor(), place.tree()),
        binary ->
            new Trial(
                built.with(name, binary), project.root().toString(), runs, settings, 0, true));
  }

  private boolean succeeds(Harness harness) throws IOException {
    Outcome run =
        harness
            .executor()
            .run(harness.trialOf(harness.executable()).within(workshop.budget().remaining()));
    run.discardOutputs();
    return run.endings().stream().allMatch(Ending::succeeded);
  }
}
