package dev.afina.cli;

import java.util.Objects;
import picocli.CommandLine.Command;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/** The list of commands, and the options that all of them take. */
@Command(
    name = "afina",
    description = "Makes a program faster, and shows that it did.",
    synopsisSubcommandLabel = "COMMAND",
    versionProvider = AfinaCommand.JarVersion.class,
    subcommands = {
      TuneCommand.class,
      ApplyCommand.class,
      UndoCommand.class,
      LoopsCommand.class,
      OptimizeCommand.class,
      RefactorCommand.class,
      JitCommand.class,
      LayoutCommand.class,
      LspCommand.class,
      DoctorCommand.class
    },
    footerHeading = "%nExamples:%n",
    footer = {
      "  afina tune solver.f90 -- input.nml",
      "  afina tune -- java -jar app.jar",
      "  afina tune -- ./app input.txt",
      "  afina apply",
      "  afina undo",
      "  afina loops src/",
      "  afina optimize kernel.c:42 --tile --parallel",
      "  afina refactor unroll-and-jam solve.f90:17 --factor 4",
      "  afina doctor",
      "",
      "Exit status: 0 changed or done, 1 refused or nothing gained, 2 bad input."
    })
final class AfinaCommand {
  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      scope = ScopeType.INHERIT,
      description = "Show this help.")
  boolean help;

  @Option(
      names = {"-V", "--version"},
      versionHelp = true,
      description = "Show the version.")
  boolean version;

  @Option(
      names = "--debug",
      scope = ScopeType.INHERIT,
      description = "Print a stack trace with an error.")
  boolean debug;

  /** The version that the build wrote into the jar. */
  static final class JarVersion implements IVersionProvider {
    @Override
    public String[] getVersion() {
      String version = AfinaCommand.class.getPackage().getImplementationVersion();
      return new String[] {"afina " + Objects.requireNonNullElse(version, "(not packaged)")};
    }
  }
}
