package dev.afina.speculate;

import java.util.Comparator;
import java.util.concurrent.PriorityBlockingQueue;
import java.util.concurrent.atomic.AtomicLong;

/** A thread pool for all nests, which starts the job of the lowest rank first. */
final class PriorityExecutor {
  private final PriorityBlockingQueue<Job> jobs =
      new PriorityBlockingQueue<>(
          16, Comparator.comparingInt(Job::rank).thenComparingLong(Job::number));
  private final AtomicLong submitted = new AtomicLong();
  private final int count;

  private record Job(int rank, long number, Runnable work) {}

  PriorityExecutor(int count) {
    this.count = count;
    for (int worker = 0; worker < count; worker++) {
      Thread.ofPlatform().daemon().start(this::work);
    }
  }

  int count() {
    return count;
  }

  void submit(int rank, Runnable work) {
    jobs.add(new Job(rank, submitted.incrementAndGet(), work));
  }

  private void work() {
    try {
      while (true) {
        jobs.take().work().run();
      }
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
    }
  }
}
