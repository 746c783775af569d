package dev.afina.agent;

import dev.afina.agent.instrument.Instrumenter;
import dev.afina.agent.online.Liaison;
import dev.afina.agent.online.Loaded;
import dev.afina.agent.probe.Roster;
import dev.afina.agent.probe.Sampler;
import dev.afina.agent.setup.Background;
import dev.afina.agent.setup.Given;
import dev.afina.agent.setup.Log;
import dev.afina.agent.setup.Mode;
import dev.afina.agent.setup.Options;
import dev.afina.agent.setup.Probe;
import dev.afina.agent.setup.SpeculationOptions;
import dev.afina.agent.speculate.Speculation;
import java.io.IOException;
import java.lang.instrument.Instrumentation;
import java.nio.file.Files;
import org.jspecify.annotations.Nullable;

/** What {@code -javaagent:afina-agent.jar=OPTIONS} starts. */
public final class Agent {
  private static final int BAD_USAGE = 2;

  private Agent() {}

  public static void premain(@Nullable String arguments, Instrumentation jvm) {
    try {
      Given given = new Given(arguments == null ? "" : arguments);
      if (given.mode() == Mode.SPECULATE) {
        Speculation.start(SpeculationOptions.of(given), jvm);
      } else {
        start(Options.of(given), jvm);
      }
    } catch (IllegalArgumentException usage) {
      refuse(String.valueOf(usage.getMessage()), "usage");
    } catch (IOException failure) {
      refuse("the agent cannot use " + failure.getMessage(), "input-output");
    }
  }

  /** An exception that left {@code premain} would abort the JVM with a dump of its stack. */
  private static void refuse(String message, String id) {
    new Log(false).error(message, id);
    System.exit(BAD_USAGE);
  }

  private static void start(Options options, Instrumentation jvm) throws IOException {
    Log log = new Log(options.debug());
    Roster roster = new Roster();
    Instrumenter instrumenter = new Instrumenter(options, roster, log);
    if (options.probe() == Probe.SAMPLER) {
      Background.start(
          "afina-sampler",
          new Sampler(roster, options.onMilliseconds(), options.offMilliseconds()));
    }
    if (options.mode() == Mode.ML) {
      Loaded loaded = new Loaded();
      jvm.addTransformer(loaded);
      Background.start(
          "afina-liaison", new Liaison(options.socket().orElseThrow(), jvm, roster, loaded, log));
    } else {
      Files.createDirectories(options.path());
      Runtime.getRuntime().addShutdownHook(new Report(options, roster, log));
    }
    jvm.addTransformer(instrumenter);
  }
}
