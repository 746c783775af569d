package dev.afina.loops;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/** Shares work among the cores of the machine on which Afina itself runs. */
public final class Workers {
  /** Each thread may hold the syntax tree of a file, and the heap is capped. */
  public static final int COUNT = Math.min(Runtime.getRuntime().availableProcessors(), 8);

  /** What is done with one item. */
  public interface Task<T, R> {
    R apply(T item) throws IOException;
  }

  private Workers() {}

  /** The items are taken up in their order. Nothing is left running, even after a failure. */
  public static <T, R> List<R> map(List<T> items, Task<T, R> task) throws IOException {
    List<Future<R>> pending = new ArrayList<>();
    try (ExecutorService pool = Executors.newFixedThreadPool(COUNT)) {
      try {
        items.forEach(item -> pending.add(pool.submit(() -> task.apply(item))));
        List<R> results = new ArrayList<>();
        for (Future<R> result : pending) {
          results.add(result.get());
        }
        return results;
      } finally {
        pending.forEach(result -> result.cancel(false));
      }
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
      throw new CancellationException();
    } catch (ExecutionException failure) {
      switch (failure.getCause()) {
        case IOException cause -> throw cause;
        case RuntimeException cause -> throw cause;
        case Error cause -> throw cause;
        case null, default -> throw new IllegalStateException(failure);
      }
    }
  }
}
