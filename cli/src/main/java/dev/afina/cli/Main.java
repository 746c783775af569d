package dev.afina.cli;

import dev.afina.cli.terminal.StandardOutput;
import dev.afina.cli.terminal.Terminal;
import dev.afina.exec.BadInput;
import dev.afina.exec.Labels;
import dev.afina.exec.process.Supervisor;
import dev.afina.exec.process.UsersEnvironment;
import dev.afina.jit.learn.Algorithm;
import dev.afina.jit.online.Policy;
import dev.afina.jit.plan.Option;
import dev.afina.jit.train.Clock;
import dev.afina.jit.train.Labelling;
import dev.afina.layout.bolt.Recipe;
import dev.afina.layout.store.Merge;
import dev.afina.speculate.Service;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import picocli.CommandLine;
import picocli.CommandLine.Help.Ansi;
import picocli.CommandLine.ParseResult;

/** Parses the command line and runs the command. */
public final class Main {
  private Main() {}

  public static void main(String[] arguments) throws IOException, InterruptedException {
    // Numbers are printed for compilers and scripts as well as for people.
    Locale.setDefault(Locale.ROOT);
    // The agent starts this one while a program waits, so it does without the parser.
    if (arguments.length > 0 && arguments[0].equals("scheduler")) {
      Service.start(List.of(arguments), System.in, System.out);
      return;
    }
    Map<String, String> environment = new HashMap<>(System.getenv());
    UsersEnvironment.restore(environment);
    // SQLite unpacks a library, which a kill would leave in the user's TMPDIR.
    Map<String, String> withoutTmpdir = new HashMap<>(environment);
    withoutTmpdir.remove("TMPDIR");
    Path unpacking = Supervisor.executableFolder(Path.of("").toAbsolutePath(), withoutTmpdir);
    if (Files.isWritable(unpacking)) {
      System.setProperty("org.sqlite.tmpdir", unpacking.toString());
    }
    Terminal terminal =
        new Terminal(
            new StandardOutput(), System.err, Boolean.getBoolean("afina.terminal"), environment);
    Invocation invocation =
        new Invocation(Path.of("").toAbsolutePath(), environment, System.in, terminal);
    System.exit(run(invocation, arguments).code());
  }

  static ExitStatus run(Invocation invocation, String... arguments) {
    Terminal terminal = invocation.terminal();
    AfinaCommand afina = new AfinaCommand();
    CommandLine parser =
        afina
            .parserFor(arguments)
            // An argument such as @jvm.args belongs to the user's program.
            .setExpandAtFiles(false)
            .setColorScheme(CommandLine.Help.defaultColorScheme(Ansi.OFF))
            .setOut(terminal.outWriter())
            .setErr(terminal.errWriter());
    label(parser, Option.class, "option of a plan");
    label(parser, Clock.class, "clock");
    label(parser, Labelling.Objective.class, "objective");
    label(parser, Labelling.Statistic.class, "statistic");
    label(parser, Algorithm.class, "learner");
    label(parser, Policy.class, "policy");
    label(parser, SpeculateCommand.Scheduling.class, "way of scheduling");
    label(parser, TuneCommand.Place.class, "place for trials");
    label(parser, Merge.class, "merge");
    label(parser, Recipe.BlockOrder.class, "order of blocks");
    label(parser, Recipe.FunctionOrder.class, "order of functions");
    label(parser, Recipe.Pass.class, "pass");
    try {
      ExitStatus status = dispatch(parser.parseArgs(arguments), invocation);
      if (terminal.lostResults()) {
        throw new IOException("the result could not be written to stdout");
      }
      return status;
    } catch (IOException | InterruptedException | RuntimeException | Error failure) {
      return new Failures(terminal, afina.debug).report(failure);
    }
  }

  /** Has the constants of {@code type} read by their labels, as {@code no-c2}. */
  private static <E extends Enum<E>> void label(CommandLine parser, Class<E> type, String kind) {
    parser.registerConverter(
        type,
        text -> {
          try {
            return Labels.parse(type, text, kind);
          } catch (BadInput unknown) {
            throw new CommandLine.TypeConversionException(unknown.getMessage());
          }
        });
  }

  private static ExitStatus dispatch(ParseResult parsed, Invocation invocation)
      throws IOException, InterruptedException {
    if (CommandLine.printHelpIfRequested(parsed)) {
      return ExitStatus.DONE;
    }
    CommandLine chosen = parsed.asCommandLineList().getLast();
    if (chosen.getCommand() instanceof Action action) {
      return action.run(invocation);
    }
    chosen.usage(chosen.getErr());
    return ExitStatus.FAILED;
  }
}
