package dev.afina.agent.speculate;

import dev.afina.agent.site.Site;
import dev.afina.bytecode.exchange.Message;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** Opens the gates at each tick, and does all that the program's threads must not wait for. */
final class Overseer implements Runnable {
  private static final long TICK_MILLISECONDS = 5;
  private static final int FEW_CLASSES = 50;

  private final Register register;
  private final Facilities shared;
  private final Map<Integer, Dossier> dossiers = new ConcurrentHashMap<>();

  Overseer(Register register, Facilities shared) {
    this.register = register;
    this.shared = shared;
  }

  /** By the ids of their sites. */
  Map<Integer, Dossier> dossiers() {
    return Map.copyOf(dossiers);
  }

  @Override
  public void run() {
    while (true) {
      try {
        register.awaitFirst();
        tick(shared.scheduler().poll(TICK_MILLISECONDS));
      } catch (InterruptedException | OutOfMemoryError passing) {
        // Neither is a reason to stop, and an uncaught one would be printed.
        LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(TICK_MILLISECONDS));
      }
    }
  }

  private void tick(@Nullable Message answer) {
    long now = System.nanoTime();
    shared.checks().expire(now);
    for (Site site : register.sites()) {
      try {
        if (site.isVisited()) {
          attend(site, answer != null && answer.site() == site.id() ? answer : null);
        }
      } catch (ReflectiveOperationException | RuntimeException | LinkageError failure) {
        site.leaveAlone("its code could not be loaded: " + failure);
      }
      site.respite().attend(now);
      site.gate().reopenIfDue(now);
    }
  }

  private void attend(Site site, @Nullable Message answer) throws ReflectiveOperationException {
    Dossier dossier = dossiers.get(site.id());
    if (dossier == null) {
      dossier = new Dossier(site, shared);
      dossiers.put(site.id(), dossier);
      dossier.recall();
      // A small program leaves a core idle, on which the scheduler can get ready.
      if (!dossier.isRemembered()
          && !site.isNested()
          && shared.classFiles().count() < FEW_CLASSES) {
        shared.scheduler().start();
      }
    }
    if (answer != null) {
      dossier.receive(answer);
    }
    if (site.leftAlone() == null) {
      if (answer instanceof Message.Offer || dossier.needsProbe()) {
        site.respite().rouse(System.nanoTime());
      }
      dossier.attend();
    }
  }
}
