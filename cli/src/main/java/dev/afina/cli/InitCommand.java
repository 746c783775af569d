package dev.afina.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.afina.build.BuildSystem;
import dev.afina.build.Discovery;
import dev.afina.cli.terminal.Severity;
import dev.afina.cli.terminal.TerminalProgress;
import dev.afina.exec.AtomicWrite;
import dev.afina.exec.BadInput;
import dev.afina.exec.process.Shell;
import dev.afina.exec.process.Supervisor;
import dev.afina.exec.workload.ProjectFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "init",
    customSynopsis = "afina init [--build LINE] [--force] [-- COMMAND]",
    description = {
      "Write an afina.toml for the make, CMake, Meson, Autotools or fpm project in this folder.",
      "It builds the project in a sandbox, to see which sources are compiled and which program is"
          + " linked. COMMAND is the run to time; without one, that program runs with no arguments."
    },
    footerHeading = "%nExamples:%n",
    footer = {"  afina init", "  afina init --build 'make FC=gfortran' -- ./solver input.nml"})
final class InitCommand implements Action {
  @Spec private @Nullable CommandSpec spec;

  @Option(names = "--build", paramLabel = "LINE", description = "The shell line that builds it.")
  private @Nullable String build;

  @Option(names = "--force", description = "Replace an afina.toml that is there.")
  private boolean force;

  @Parameters(hidden = true)
  private List<String> words = new ArrayList<>();

  @Mixin private SandboxOption sandbox = new SandboxOption();

  @Override
  public ExitStatus run(Invocation invocation) throws IOException {
    if (words.size() > WorkloadOptions.countAfterDoubleDash(requireNonNull(spec))) {
      throw new BadInput(
          "usage", "init works on the current folder; the command to time goes after --");
    }
    Path root = invocation.directory().toRealPath();
    Path file = root.resolve(ProjectFile.NAME);
    if (Files.exists(file) && !force) {
      invocation
          .terminal()
          .report(
              Severity.NOTE,
              "there is an afina.toml already; --force replaces it",
              "file-in-the-way");
      return ExitStatus.REFUSED;
    }
    String line = build != null ? build : BuildSystem.lineFor(root);
    Discovery found;
    try (TerminalProgress progress = invocation.terminal().progress();
        Supervisor supervisor = invocation.supervisor()) {
      progress.step("building in a sandbox with `" + line + "`");
      found = Discovery.of(sandbox.context(invocation, supervisor, progress), root, line);
    } catch (BadInput failure) {
      if (build == null && failure.id().equals("build-failed")) {
        throw failure.advising(
            "If `" + line + "` is not how you build it, name that with --build.");
      }
      throw failure;
    }
    // One word is a whole shell line, which may redirect its input.
    Optional<String> run =
        words.isEmpty()
            ? Optional.empty()
            : Optional.of(words.size() == 1 ? words.getFirst() : Shell.line(words));
    AtomicWrite.write(file, found.toToml(run).getBytes(UTF_8));
    invocation
        .terminal()
        .result("Wrote afina.toml. Give its `command` a typical input, then run `afina tune`.");
    return ExitStatus.DONE;
  }
}
