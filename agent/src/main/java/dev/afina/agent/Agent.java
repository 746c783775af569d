package dev.afina.agent;

import dev.afina.agent.instrument.Instrumenter;
import dev.afina.agent.online.Liaison;
import dev.afina.agent.online.Loaded;
import dev.afina.agent.probe.Roster;
import dev.afina.agent.probe.Sampler;
import dev.afina.agent.setup.Log;
import dev.afina.agent.setup.Mode;
import dev.afina.agent.setup.Options;
import dev.afina.agent.setup.Probe;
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
      start(Options.parse(arguments == null ? "" : arguments), jvm);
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
      inBackground(
          "afina-sampler",
          new Sampler(roster, options.onMilliseconds(), options.offMilliseconds()));
    }
    if (options.mode() == Mode.ML) {
      Loaded loaded = new Loaded();
      jvm.addTransformer(loaded);
      inBackground(
          "afina-liaison", new Liaison(options.socket().orElseThrow(), jvm, roster, loaded, log));
    } else {
      Files.createDirectories(options.path());
      Runtime.getRuntime().addShutdownHook(new Report(options, roster, log));
    }
    jvm.addTransformer(instrumenter);
  }

  /** The program neither waits for the thread nor counts it among its own. */
  private static void inBackground(String name, Runnable job) {
    ThreadGroup root = Thread.currentThread().getThreadGroup();
    while (root.getParent() != null) {
      root = root.getParent();
    }
    Thread thread = new Thread(root, job, name);
    thread.setDaemon(true);
    thread.start();
  }
}
