package dev.afina.agent.speculate;

import static java.util.Objects.requireNonNull;

import dev.afina.agent.chunk.Access;
import dev.afina.agent.chunk.Crew;
import dev.afina.agent.race.Allowance;
import dev.afina.agent.setup.Background;
import dev.afina.agent.setup.Log;
import dev.afina.agent.setup.SpeculationOptions;
import dev.afina.agent.site.Checks;
import java.io.File;
import java.io.IOException;
import java.lang.instrument.Instrumentation;
import java.net.URI;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;

/** Starts {@code mode=speculate}, and winds it up as the JVM shuts down. */
public final class Speculation implements Runnable {
  private final long start = System.nanoTime();
  private final Register register;
  private final Facilities shared;
  private final Overseer overseer;

  private Speculation(SpeculationOptions options, Instrumentation jvm) {
    File jar = ownJar();
    Log log = new Log(options.debug());
    Access access = new Access(jvm);
    Checks checks = new Checks();
    register = new Register(options.rehearse(), checks, log);
    shared =
        new Facilities(
            options,
            new Scheduler(options.launcher().orElse(launcherBeside(jar.toPath()))),
            new ClassFiles(access),
            options.memory().isEmpty()
                ? Optional.empty()
                : Optional.of(
                    new Memory(options.memory().get(), jar.length() + " " + jar.lastModified())),
            access,
            new Crew(options.threads()),
            new Allowance(start),
            checks,
            log);
    overseer = new Overseer(register, shared);
  }

  public static void start(SpeculationOptions options, Instrumentation jvm) {
    Speculation speculation = new Speculation(options, jvm);
    Background.start("afina-overseer", speculation.overseer);
    Runtime.getRuntime()
        .addShutdownHook(new Thread(Background.rootGroup(), speculation, "afina-report"));
    jvm.addTransformer(
        new LoopFinder(
            speculation.register,
            speculation.shared.classFiles(),
            options.skip(),
            speculation.shared.log()));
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
    Map<Integer, Dossier> dossiers = overseer.dossiers();
    shared.scheduler().stop();
    try {
      if (shared.options().path().isPresent()) {
        new SpeculationReport(new Findings(register, dossiers, start).nests())
            .writeInto(shared.options().path().get());
      }
    } catch (IOException failure) {
      shared.log().error("the agent cannot write " + failure.getMessage(), "input-output");
    }
    try {
      for (Dossier dossier : dossiers.values()) {
        dossier.disownIfWrong();
        Optional<Memo> memo = dossier.memo();
        if (memo.isPresent() && shared.memory().isPresent()) {
          shared.memory().get().keep(memo.get());
        }
      }
    } catch (IOException failure) {
      shared.log().debug("nothing is remembered:", failure);
    }
  }
}
