package dev.afina.agent;

import dev.afina.agent.instrument.Instrumenter;
import dev.afina.agent.online.LoadedClasses;
import dev.afina.agent.online.PlanClient;
import dev.afina.agent.probe.MethodRegistry;
import dev.afina.agent.probe.Sampler;
import dev.afina.agent.setup.Log;
import dev.afina.agent.setup.OptionParser;
import dev.afina.agent.setup.OptionParser.Mode;
import dev.afina.agent.setup.ProbeOptions;
import dev.afina.agent.setup.ProbeOptions.Probe;
import dev.afina.agent.setup.SpeculationOptions;
import dev.afina.agent.setup.Threads;
import dev.afina.agent.speculate.PackedWinners;
import dev.afina.agent.speculate.Speculation;
import java.io.IOException;
import java.lang.instrument.Instrumentation;
import java.nio.file.Files;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The entry point of {@code -javaagent:afina-agent.jar=OPTIONS}. */
public final class Agent {
  private static final int BAD_USAGE = 2;

  private Agent() {}

  public static void premain(@Nullable String arguments, Instrumentation jvm) {
    try {
      OptionParser parser = new OptionParser(arguments == null ? "" : arguments);
      Optional<PackedWinners> packed = PackedWinners.inOwnJar();
      if (packed.isPresent() || parser.mode() == Mode.SPECULATE) {
        Speculation.start(SpeculationOptions.of(parser), packed, jvm);
      } else {
        start(ProbeOptions.of(parser), jvm);
      }
    } catch (IllegalArgumentException usage) {
      refuse(String.valueOf(usage.getMessage()), "usage");
    } catch (IOException failure) {
      refuse("the agent cannot use " + failure.getMessage(), "input-output");
    }
  }

  /** Exits, since an exception from {@code premain} would abort the JVM with a stack dump. */
  private static void refuse(String message, String id) {
    new Log(false).error(message, id);
    System.exit(BAD_USAGE);
  }

  private static void start(ProbeOptions options, Instrumentation jvm) throws IOException {
    Log log = new Log(options.debug());
    MethodRegistry registry = new MethodRegistry();
    Instrumenter instrumenter = new Instrumenter(options, registry, log);
    if (options.probe() == Probe.SAMPLER) {
      Threads.start(
          "afina-sampler",
          new Sampler(registry, options.onMilliseconds(), options.offMilliseconds()));
    }
    if (options.mode() == Mode.ML) {
      LoadedClasses loaded = new LoadedClasses();
      jvm.addTransformer(loaded);
      Threads.start(
          "afina-client",
          new PlanClient(options.socket().orElseThrow(), jvm, registry, loaded, log));
    } else {
      Files.createDirectories(options.path());
      Thread report = new Thread(new ProbeReport(options, registry, log), "afina-report");
      Runtime.getRuntime().addShutdownHook(report);
    }
    jvm.addTransformer(instrumenter);
  }
}
