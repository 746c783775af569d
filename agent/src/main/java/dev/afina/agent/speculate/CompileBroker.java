package dev.afina.agent.speculate;

import dev.afina.agent.site.LoopDispatcher;
import dev.afina.agent.site.Site;
import dev.afina.bytecode.protocol.Message;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** The background thread. It reopens the gates, and does what the program must not wait for. */
final class CompileBroker implements Runnable {
  private static final long TICK_MILLISECONDS = 5;
  private static final int FEW_CLASSES = 50;

  private final SpeculationContext context;
  private final Map<Integer, LoopSession> sessions = new ConcurrentHashMap<>();

  CompileBroker(SpeculationContext context) {

    this.context = context;
  }

  /** By site id. */
  Map<Integer, LoopSession> sessions() {
    return Map.copyOf(sessions);
  }

  @Override
  public void run() {
    while (true) {
      try {
        context.registry().awaitFirst();
        tick(context.scheduler().poll(TICK_MILLISECONDS));
      } catch (InterruptedException | OutOfMemoryError temporary) {
        // Neither is a reason to stop, and the JVM would print an uncaught one.
        LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(TICK_MILLISECONDS));
      }
    }
  }

  private void tick(@Nullable Message answer) {
    long now = System.nanoTime();
    context.checks().expire(now);
    for (Site site : context.registry().sites()) {
      try {
        if (site.isVisited()) {
          advance(site, answer != null && answer.site() == site.id() ? answer : null);
        }
      } catch (ReflectiveOperationException | RuntimeException | LinkageError failure) {
        site.leaveAlone("its code could not be loaded: " + failure);
      }
      site.updateProbe(now, context.budget().hasTimeLeft(now));
    }
  }

  private void advance(Site site, @Nullable Message answer) throws ReflectiveOperationException {
    LoopSession session = sessions.get(site.id());
    if (session == null) {
      session = new LoopSession(site, context);
      sessions.put(site.id(), session);
      session.load();
      // A small program leaves a core idle, on which the scheduler can warm up.
      if (!session.isRemembered()
          && context.packed().isEmpty()
          && !site.isNested()
          && context.classFiles().count() < FEW_CLASSES) {
        context.scheduler().start();
      }
    }
    if (answer != null) {
      session.receive(answer);
    }
    if (site.leftAlone() == null) {
      LoopDispatcher dispatcher = site.dispatcher();
      boolean mayRun =
          answer instanceof Message.Offer && dispatcher != null && !dispatcher.hasOnlySmallCalls();
      if (mayRun || session.needsProbe()) {
        site.probeSwitch().enable(System.nanoTime());
      }
      session.advance();
    }
  }
}
