package dev.afina.agent.speculate;

import static java.util.Objects.requireNonNull;

import dev.afina.agent.chunk.ReflectiveAccess;
import dev.afina.agent.chunk.WorkerPool;
import dev.afina.agent.race.OverheadBudget;
import dev.afina.agent.setup.Log;
import dev.afina.agent.setup.SpeculationOptions;
import dev.afina.agent.setup.Threads;
import dev.afina.agent.site.PendingChecks;
import java.io.File;
import java.io.IOException;
import java.lang.instrument.Instrumentation;
import java.net.URI;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;

/** Starts {@code mode=speculate}. At shutdown it writes the report and the cache. */
public final class Speculation implements Runnable {
  private final long start = System.nanoTime();
  private final SpeculationContext context;
  private final CompileBroker broker;

  private Speculation(
      SpeculationOptions options, Optional<PackedWinners> packed, Instrumentation jvm) {
    File jar = ownJar();
    String build = jar.length() + " " + jar.lastModified();
    Log log = new Log(options.debug());
    ReflectiveAccess access = new ReflectiveAccess(jvm);
    PendingChecks checks = new PendingChecks();
    context =
        new SpeculationContext(
            options,
            new SiteRegistry(options.rehearse(), checks, log),
            new SchedulerProcess(options.launcher().orElse(launcherBeside(jar.toPath()))),
            new ClassFiles(access),
            options.cache().isEmpty() || packed.isPresent()
                ? Optional.empty()
                : Optional.of(new VersionCache(options.cache().get(), build)),
            packed,
            access,
            new WorkerPool(
                packed.isPresent()
                    ? Math.min(packed.get().threads(), options.threads())
                    : options.threads()),
            new OverheadBudget(start, options.learn()),
            checks,
            log);
    broker = new CompileBroker(context);
  }

  public static void start(
      SpeculationOptions options, Optional<PackedWinners> packed, Instrumentation jvm) {
    Speculation speculation = new Speculation(options, packed, jvm);
    Threads.start("afina-broker", speculation.broker);
    if (options.path().isPresent()) {
      Threads.start("afina-sampler", speculation.context.registry().sampler());
    }
    Runtime.getRuntime()
        .addShutdownHook(new Thread(Threads.rootGroup(), speculation, "afina-report"));
    jvm.addTransformer(new LoopFinder(speculation.context));
  }

  /** In a checkout, the jar is in its module's target folder. */
  private static Path launcherBeside(Path jar) {
    Path installed = jar.resolveSibling("afina");
    return installed.toFile().isFile() ? installed : jar.resolveSibling("../../afina").normalize();
  }

  /** A class of the boot class path has no code source. */
  private static File ownJar() {
    String address = requireNonNull(Speculation.class.getResource("Speculation.class")).getPath();
    return new File(URI.create(address.substring(0, address.lastIndexOf("!/"))));
  }

  @Override
  public void run() {
    Map<Integer, LoopSession> sessions = broker.sessions();
    context.scheduler().stop();
    try {
      if (context.options().path().isPresent()) {
        new SpeculationReport(new SpeculationSummary(context.registry(), sessions, start).nests())
            .writeInto(context.options().path().get());
      }
    } catch (IOException failure) {
      context.log().error("the agent cannot write " + failure.getMessage(), "input-output");
    }
    try {
      for (LoopSession session : sessions.values()) {
        session.invalidateIfWrong();
        Optional<VersionCache.Entry> cached = session.cacheEntry();
        if (cached.isPresent() && context.cache().isPresent()) {
          context.cache().get().store(cached.get());
          if (context.options().learn()) {
            context.cache().get().mark(cached.get());
          }
        }
      }
    } catch (IOException failure) {
      context.log().debug("nothing is remembered:", failure);
    }
  }
}
