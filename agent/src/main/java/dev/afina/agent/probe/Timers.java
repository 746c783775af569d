package dev.afina.agent.probe;

import dev.afina.agent.setup.DontInline;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/**
 * What a timed method calls as it begins, and as it returns or throws. The method keeps a token
 * between the two, so that a call that is cut short cannot confuse its callers' timers.
 */
public final class Timers {
  static final int NOT_TIMED = 0;

  /** For each method, how many more of its calls the sampler wants. Races only lose a sample. */
  private static final byte[] WANTED = new byte[MethodRegistry.CAPACITY];

  private static final AtomicReferenceArray<@Nullable CallTimes> TIMES =
      new AtomicReferenceArray<>(MethodRegistry.CAPACITY);

  private static final ThreadLocal<TimerStack> OPEN = ThreadLocal.withInitial(TimerStack::new);

  /** Atomic, since the JIT reads a plain variable only once before a hot loop. */
  private static final AtomicBoolean IN_WINDOW = new AtomicBoolean();

  private Timers() {}

  /** Makes room for the times of a method, before it first runs. */
  public static void prepare(int id, int sampleSize) {
    TIMES.compareAndSet(id, null, new CallTimes(sampleSize));
  }

  /** Empty times if the method is not prepared yet. */
  public static CallTimes timesOf(int id) {
    CallTimes times = TIMES.get(id);
    return times == null ? new CallTimes(1) : times;
  }

  /** Sets how many {@code calls} to time, for each method with an id below {@code methods}. */
  static void openWindow(int methods, byte calls) {
    Arrays.fill(WANTED, 0, methods, calls);
    IN_WINDOW.set(true);
  }

  static void closeWindow() {
    IN_WINDOW.set(false);
  }

  /** Returns the token for {@link #exit}. */
  @DontInline
  public static int enter(int id) {
    return OPEN.get().open(id);
  }

  /** As {@link #enter}, if the sampler wants this call. Kept small, so that it is inlined. */
  public static int sample(int id) {
    return IN_WINDOW.get() && WANTED[id] > 0 ? enterWanted(id) : NOT_TIMED;
  }

  @DontInline
  private static int enterWanted(int id) {
    WANTED[id]--;
    return enter(id);
  }

  public static void exit(int token) {
    if (token != NOT_TIMED) {
      stop(token);
    }
  }

  @DontInline
  private static void stop(int token) {
    long now = System.nanoTime();
    TimerStack calls = OPEN.get();
    if (calls.close(token)) {
      timesOf(calls.idOf(token)).add(now - calls.startOf(token));
    }
  }
}
