package dev.afina.agent.chunk;

import static java.util.Objects.requireNonNull;

import dev.afina.agent.setup.Threads;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.function.LongBinaryOperator;
import java.util.function.ObjIntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Shares the iterations of a parallel loop among threads. The program's thread works too. It never
 * parks, since that could consume a permit or an interrupt that the program expects.
 */
public final class WorkerPool implements ObjIntConsumer<LongBinaryOperator> {
  private static final int GRAINS_PER_THREAD = 8;
  private static final long SPIN_NANOS = 150_000;
  private static final long FRONT = 1L << Integer.SIZE;

  private final int threads;
  private final List<Worker> workers = new CopyOnWriteArrayList<>();
  private final AtomicBoolean taken = new AtomicBoolean();

  /**
   * The range of unclaimed grains, which are blocks of iterations: its start in the high half and
   * its end in the low one. A thread that claims a grain sees the current values of the fields
   * below.
   */
  private final AtomicLong left = new AtomicLong();

  private final AtomicInteger unfinished = new AtomicInteger();
  private @Nullable LongBinaryOperator body;
  private int iterations;
  private int grains;
  private volatile @Nullable Throwable failure;

  public WorkerPool(int threads) {
    this.threads = threads;
  }

  /** Starts the threads that are not yet running. */
  public synchronized void start() {
    while (workers.size() < threads - 1) {
      workers.add(new Worker(workers.size() + 1));
    }
  }

  @Override
  public void accept(LongBinaryOperator loop, int count) {
    if (count < 2 || !taken.compareAndSet(false, true)) {
      run(loop, 0, count, 0);
      return;
    }
    body = loop;
    iterations = count;
    grains = Math.min(count, threads * GRAINS_PER_THREAD);
    failure = null;
    unfinished.set(grains);
    left.set(grains);
    for (int index = workers.size() - 1; index >= 0; index--) {
      workers.get(index).wake();
    }
    work(0);
    awaitOthers();
    Throwable thrown = failure;
    body = null;
    taken.set(false);
    if (thrown instanceof Error error) {
      throw error;
    }
    if (thrown instanceof RuntimeException exception) {
      throw exception;
    }
  }

  @SuppressWarnings("ThreadPriorityCheck") // The worker that is waited for may have lost its core.
  private void awaitOthers() {
    long start = System.nanoTime();
    while (unfinished.get() > 0) {
      if (System.nanoTime() - start < SPIN_NANOS) {
        Thread.onSpinWait();
      } else {
        Thread.yield();
      }
    }
  }

  /** A thread always claims from the same end, so it tends to get rows that are in its cache. */
  private void work(int worker) {
    boolean fromTheBack = worker % 2 == 1;
    for (long range = left.get(); !isEmpty(range); range = left.get()) {
      if (left.compareAndSet(range, fromTheBack ? range - 1 : range + FRONT)) {
        long grain = fromTheBack ? (int) range - 1L : range / FRONT;
        try {
          run(
              requireNonNull(body),
              (int) (grain * iterations / grains),
              (int) ((grain + 1) * iterations / grains),
              worker);
        } catch (RuntimeException | Error thrown) {
          failure = thrown;
        }
        unfinished.decrementAndGet();
      }
    }
  }

  @SuppressWarnings("ReturnValueIgnored") // The JDK has no consumer of two longs.
  private static void run(LongBinaryOperator loop, int first, int end, int worker) {
    loop.applyAsLong(first * FRONT + end, worker);
  }

  private static boolean isEmpty(long range) {
    return range / FRONT >= (int) range;
  }

  private final class Worker implements Runnable {
    private final int number;
    private final Thread thread;
    private volatile boolean asleep;

    Worker(int number) {
      this.number = number;
      thread = Threads.start("afina-worker", this);
    }

    void wake() {
      if (asleep) {
        LockSupport.unpark(thread);
      }
    }

    @Override
    public void run() {
      while (true) {
        work(number);
        long start = System.nanoTime();
        while (isEmpty(left.get()) && System.nanoTime() - start < SPIN_NANOS) {
          Thread.onSpinWait();
        }
        asleep = true;
        if (isEmpty(left.get())) {
          // Clear the interrupt, or park would return at once.
          Thread.interrupted();
          LockSupport.park();
        }
        asleep = false;
      }
    }
  }
}
