package dev.afina.build;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import dev.afina.exec.runner.BuildContext;
import dev.afina.exec.runner.CommandProgram;
import dev.afina.exec.runner.Program;
import dev.afina.exec.workload.Project;
import dev.afina.exec.workload.ProjectFile;
import dev.afina.exec.workload.Run;
import dev.afina.exec.workload.Workload;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What the user has asked to tune. It is plain data, so that a node of a cluster can open it too.
 */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "kind")
@JsonSubTypes({
  @JsonSubTypes.Type(value = Target.OfFiles.class, name = "files"),
  @JsonSubTypes.Type(value = Target.OfProject.class, name = "project"),
  @JsonSubTypes.Type(value = Target.OfCommand.class, name = "command")
})
public sealed interface Target {
  /** Freezes the program's sources and builds it as it is. A failure is {@code BadInput}. */
  Program open(BuildContext context) throws IOException;

  /** Source files, whose good runs exit with {@code status}. */
  record OfFiles(FileSet files, int status) implements Target {
    @Override
    public SourceProgram open(BuildContext context) throws IOException {
      return new FileProgram(context, files, status);
    }
  }

  /** The afina.toml in {@code root}. The {@code status} is that of each run which names none. */
  record OfProject(Path root, int status) implements Target {
    @Override
    public Program open(BuildContext context) throws IOException {
      Project project = ProjectFile.find(root, status);
      return project.build().isEmpty()
          ? new CommandProgram(context, project)
          : new ProjectProgram(context, project);
    }
  }

  /**
   * A command that needs no build.
   *
   * @param ignored as in {@link Run}
   * @param executable the linked program that may be replaced, by its real path
   */
  record OfCommand(
      Path directory,
      List<String> words,
      List<String> ignored,
      int status,
      @Nullable Path executable)
      implements Target {
    @Override
    public Program open(BuildContext context) throws IOException {
      List<Run> runs = List.of(Run.of(words, ignored, status));
      return new CommandProgram(
          context,
          new Workload(directory.toRealPath(), runs, Optional.ofNullable(executable), false));
    }
  }
}
