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
public final class Respite {
  static final MethodHandle RESTING = marker("onSpinWait");
  private static final MethodHandle AWAKE = marker("yield");

  private static final long PATIENCE = 250_000_000;
  private static final long FIRST_REST = 2_000_000_000;
  private static final long LONGEST_REST = 120_000_000_000L;

  /** Visits that are further apart have other code between them. */
  private static final long LONGEST_STEP = 10_000_000;

  /** Until the nest is compiled again, its times mean nothing. */
  private static final long SETTLING = 60_000_000;

  private static final long SECOND_CHANCE = 50_000_000;

  final MutableCallSite state = new MutableCallSite(AWAKE);

  /** How much longer the original may run before a rest. */
  private final AtomicLong credit = new AtomicLong(PATIENCE);

  private volatile long lastVisit;
  private volatile long settled = System.nanoTime();
  private long rest = FIRST_REST;
  private long restsUntil;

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
  long settled() {
    return settled;
  }

  void noteOriginal(long now) {
    credit.addAndGet(-Math.min(now - lastVisit, LONGEST_STEP));
    lastVisit = now;
  }

  /** A version has run that leads, or may yet. */
  void noteVersion(long elapsed, long now) {
    credit.set(Math.max(credit.get(), PATIENCE) + elapsed);
    lastVisit = now;
  }

  /** This and {@link #attend} are for the overseer's thread. */
  public void rouse(long now) {
    wake(now, PATIENCE);
  }

  public void attend(long now) {
    if (isResting() && now - restsUntil >= 0) {
      wake(now, SECOND_CHANCE);
    } else if (!isResting() && credit.get() < 0) {
      state.setTarget(RESTING);
      restsUntil = now + rest;
      rest = Math.min(2 * rest, LONGEST_REST);
    }
  }

  public boolean isResting() {
    return state.getTarget().equals(RESTING);
  }

  private void wake(long now, long patience) {
    credit.set(Math.max(credit.get(), patience));
    if (isResting()) {
      settled = now + SETTLING;
      state.setTarget(AWAKE);
    }
  }
}
