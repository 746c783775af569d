package dev.afina.agent.site;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.invoke.MutableCallSite;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Takes the probes of a nest out of its compiled code while they gain nothing. A probe is cheap to
 * run, but a loop with a call in it may compile to code that is 40% slower. HotSpot takes the
 * target of a call site for a constant, and compiles anew when it changes.
 */
public final class ProbeSwitch {
  static final MethodHandle DISABLED = marker("onSpinWait");
  private static final MethodHandle ENABLED = marker("yield");

  private static final long GRACE_PERIOD = 250_000_000;
  private static final long FIRST_OFF_TIME = 2_000_000_000;
  private static final long MAX_OFF_TIME = 120_000_000_000L;

  /** Visits that are further apart have other code between them. */
  private static final long MAX_VISIT_GAP = 10_000_000;

  /** Until the nest is compiled again, its times mean nothing. */
  private static final long RECOMPILE_TIME = 60_000_000;

  private static final long RETRY_GRACE_PERIOD = 50_000_000;

  final MutableCallSite state = new MutableCallSite(ENABLED);

  /** How much longer the original may run before a rest. */
  private final AtomicLong credit = new AtomicLong(GRACE_PERIOD);

  private volatile long lastVisit;
  private volatile long stableSince = System.nanoTime();
  private long offTime = FIRST_OFF_TIME;
  private long disabledUntil;

  /** It is never called. The JDK comes with the code for a handle of this shape. */
  private static MethodHandle marker(String name) {
    try {
      return MethodHandles.lookup()
          .findStatic(Thread.class, name, MethodType.methodType(void.class));
    } catch (ReflectiveOperationException absent) {
      throw new LinkageError(name, absent);
    }
  }

  /** When the probes were last back at work, or will be. */
  long stableSince() {
    return stableSince;
  }

  void recordOriginalTime(long now) {
    credit.addAndGet(-Math.min(now - lastVisit, MAX_VISIT_GAP));
    lastVisit = now;
  }

  /** A version has run that leads, or may yet. */
  void recordVersionTime(long elapsed, long now) {
    credit.set(Math.max(credit.get(), GRACE_PERIOD) + elapsed);
    lastVisit = now;
  }

  /** This and {@link #update} are for the overseer's thread. */
  public void enable(long now) {
    enableFor(now, GRACE_PERIOD);
  }

  public void update(long now) {
    if (isDisabled() && now - disabledUntil >= 0) {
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
    if (isDisabled()) {
      stableSince = now + RECOMPILE_TIME;
      state.setTarget(ENABLED);
    }
  }
}
