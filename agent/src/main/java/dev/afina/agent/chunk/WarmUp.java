package dev.afina.agent.chunk;

import static java.util.Objects.requireNonNull;

import dev.afina.agent.setup.Threads;
import dev.afina.bytecode.protocol.Slots;
import java.util.Collection;
import org.jspecify.annotations.Nullable;

/**
 * Runs a new version again and again on copies, beside the program, until HotSpot has compiled it.
 * In the program's own thread that would cost a tenth of a second for each version. The results are
 * never used, so the copies need not be consistent.
 */
public final class WarmUp implements Runnable {
  private static final double IMPROVEMENT_RATIO = 0.85;

  /** C2 takes up to this long for a jammed kernel. */
  private static final long STEADY_NANOS = 150_000_000;

  private static final int REMAINDERS = 5;
  private static final long LONGEST_NANOS = 1_000_000_000;
  private static final long NANOS_PER_MILLISECOND = 1_000_000;
  private static final long LONGEST_PAUSE_MILLISECONDS = 10;

  private final Version version;
  private final int step;
  private final double work;
  private final long start = System.nanoTime();
  private @Nullable Frame given;
  private volatile double cost = Double.POSITIVE_INFINITY;
  private volatile boolean ended;

  private WarmUp(Version version, Frame chunk, int step, double work) {
    this.step = step;
    this.version = version;
    this.given = chunk;
    this.work = work;
  }

  /** Begins on the chunk that {@code frame} describes, which has about this much {@code work}. */
  public static WarmUp start(Version version, Frame frame, int step, double work) {
    WarmUp warmUp = new WarmUp(version, frame.copy(), step, work);
    Threads.start("afina-warm-up", warmUp);
    return warmUp;
  }

  /** The least time per statement instance so far, on one thread. */
  public double cost() {
    return cost;
  }

  public boolean isOver(long now) {
    return ended || now - start > LONGEST_NANOS;
  }

  @Override
  public void run() {
    try {
      Frame chunk = requireNonNull(given);
      given = null;
      Collection<ShadowArrays.Copy> copies = heapHasRoom() ? version.moveToCopies(chunk) : null;
      if (copies != null) {
        repeat(version.separateRoutine(), chunk);
        ShadowArrays.recycle(copies, chunk);
      }
    } catch (ReflectiveOperationException | RuntimeException | VirtualMachineError failure) {
      // Its first chunk in the program will miss in the same way, and be counted.
    } finally {
      ended = true;
    }
  }

  private void repeat(Routine routine, Frame chunk) {
    chunk.attach(new WorkerPool(1));
    long[] numbers = chunk.numbers.clone();
    long iterations = (numbers[Slots.UNTIL] - chunk.counter()) / step;
    int turn = 0;
    long improved = System.nanoTime();
    for (long now = improved;
        now - improved < STEADY_NANOS && !isOver(now) && heapHasRoom();
        now = System.nanoTime()) {
      System.arraycopy(numbers, 0, chunk.numbers, 0, Slots.COUNT);
      // C2 leaves out the paths that it has not seen taken, such as those for a remainder.
      long dropped = turn++ % Math.min(REMAINDERS, iterations);
      chunk.numbers[Slots.UNTIL] -= dropped * step;
      if (routine.call(chunk) == 0) {
        return;
      }
      long elapsed = System.nanoTime() - now;
      double latest = elapsed / (work * (iterations - dropped) / iterations);
      improved = latest < IMPROVEMENT_RATIO * cost ? now + elapsed : improved;
      cost = Math.min(cost, latest);
      // The compiler needs a core too.
      Threads.sleep(Math.min(1 + elapsed / NANOS_PER_MILLISECOND, LONGEST_PAUSE_MILLISECONDS));
    }
  }

  /** This keeps arrays alive that the program may be done with. */
  private static boolean heapHasRoom() {
    Runtime jvm = Runtime.getRuntime();
    return jvm.totalMemory() - jvm.freeMemory() < jvm.maxMemory() / 4;
  }
}
