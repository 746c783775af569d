package dev.afina.agent.site;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.invoke.MutableCallSite;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Takes the probe of a loop out of its compiled code while it gains nothing. A probe is cheap to
 * run, but a loop with a call in it may compile to code that is 40% slower. HotSpot treats the
 * target of a call site as a constant, and recompiles when it changes.
 */
public final class ProbeSwitch {
  static final MethodHandle DISABLED = marker("onSpinWait");
  private static final MethodHandle ENABLED = marker("yield");

  private static final long GRACE_PERIOD = 250_000_000;
  private static final long FIRST_OFF_TIME = 2_000_000_000;
  private static final long MAX_OFF_TIME = 120_000_000_000L;

  /** A longer gap between visits means that other code ran, so no more than this is counted. */
  private static final long MAX_VISIT_GAP = 10_000_000;

  /** Until HotSpot has recompiled the nest, its times mean nothing. */
  private static final long RECOMPILE_TIME = 60_000_000;

  private static final long RETRY_GRACE_PERIOD = 50_000_000;

  final MutableCallSite state = new MutableCallSite(ENABLED);

  /** How much longer the original may run before the probes are disabled. */
  private final AtomicLong credit = new AtomicLong(GRACE_PERIOD);

  private volatile long lastVisit;
  private volatile long stableSince = System.nanoTime();
  private long offTime = FIRST_OFF_TIME;
  private long disabledUntil;
  private boolean suspended;

  /** A handle that is never called. Its shape is one for which the JDK has the code ready. */
  private static MethodHandle marker(String name) {
    try {
      return MethodHandles.lookup()
          .findStatic(Thread.class, name, MethodType.methodType(void.class));
    } catch (ReflectiveOperationException absent) {
      throw new LinkageError(name, absent);
    }
  }

  /** When the recompilation after the last enabling was over, or will be. */
  long stableSince() {
    return stableSince;
  }

  void recordOriginalTime(long now) {
    credit.addAndGet(-Math.min(now - lastVisit, MAX_VISIT_GAP));
    lastVisit = now;
  }

  /** Called when a version has run that leads, or still may. */
  void recordVersionTime(long elapsed, long now) {
    credit.set(Math.max(credit.get(), GRACE_PERIOD) + elapsed);
    lastVisit = now;
  }

  /** Only the broker's thread calls this and {@link #update}. */
  public void enable(long now) {
    enableFor(now, GRACE_PERIOD);
  }

  /** While it is {@code unwanted}, nothing enables the probe. */
  void suspend(boolean unwanted, long now) {
    boolean was = suspended;
    suspended = unwanted;
    if (unwanted && !isDisabled()) {
      state.setTarget(DISABLED);
    } else if (was && !unwanted) {
      enable(now);
    }
  }

  /** Each change has HotSpot compile the method again, so a retry needs time to spare. */
  void update(long now, boolean mayRetry) {
    if (isDisabled() && mayRetry && now - disabledUntil >= 0) {
      enableFor(now, RETRY_GRACE_PERIOD);
    } else if (!isDisabled() && credit.get() < 0) {
      state.setTarget(DISABLED);
      disabledUntil = now + offTime;
      offTime = Math.min(2 * offTime, MAX_OFF_TIME);
    }
  }

  public boolean isDisabled() {
    return state.getTarget().equals(DISABLED);
  }

  private void enableFor(long now, long gracePeriod) {
    credit.set(Math.max(credit.get(), gracePeriod));
    if (isDisabled() && !suspended) {
      stableSince = now + RECOMPILE_TIME;
      state.setTarget(ENABLED);
    }
  }
}
