package dev.afina.cli;

import java.util.List;
import java.util.Locale;
import java.util.Objects;
import picocli.CommandLine;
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
    footerHeading = "%nExamples:%n",
    footer = {
      "  afina init && afina tune",
      "  afina tune solver.f90 -- input.nml",
      "  afina tune -- java -jar app.jar",
      "  afina tune -- ./app input.txt",
      "  afina speculate -- java -jar app.jar",
      "  afina build",
      "  afina apply",
      "  afina undo",
      "  afina apply --recipe && afina check",
      "  afina loops src/",
      "  afina optimize kernel.c:42 --tile --parallel",
      "  afina refactor unroll-and-jam solve.f90:17 --factor 4",
      "  afina doctor",
      "",
      "Exit status: 0 changed or done, 1 refused or nothing gained, 2 bad input."
    })
final class AfinaCommand {
  private static final List<Class<?>> COMMANDS =
      List.of(
          InitCommand.class,
          TuneCommand.class,
          ReportCommand.class,
          BuildCommand.class,
          ApplyCommand.class,
          UndoCommand.class,
          LaunchCommand.class,
          CheckCommand.class,
          LoopsCommand.class,
          OptimizeCommand.class,
          RefactorCommand.class,
          SpeculateCommand.class,
          JitCommand.class,
          LayoutCommand.class,
          LspCommand.class,
          HistoryCommand.class,
          DoctorCommand.class,
          CompletionCommand.class,
          ManualCommand.class,
          WorkerCommand.class);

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

  /**
   * Reading the options of every command takes a tenth of a second, so a named one is read alone.
   */
  CommandLine parserFor(String... arguments) {
    String wanted = arguments.length == 0 ? "" : arguments[0];
    List<Class<?>> named =
        COMMANDS.stream()
            .filter(
                type -> type.getSimpleName().toLowerCase(Locale.ROOT).equals(wanted + "command"))
            .toList();
    CommandLine parser = new CommandLine(this);
    (named.isEmpty() ? COMMANDS : named).forEach(parser::addSubcommand);
    return parser;
  }

  /** The version that the build wrote into the jar. */
  static final class JarVersion implements IVersionProvider {
    @Override
    public String[] getVersion() {
      String version = AfinaCommand.class.getPackage().getImplementationVersion();
      return new String[] {"afina " + Objects.requireNonNullElse(version, "(not packaged)")};
    }
  }
}
