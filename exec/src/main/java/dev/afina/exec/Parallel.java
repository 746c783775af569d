package dev.afina.exec;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.stream.Gatherers;

/** Runs tasks that mostly wait for child processes. */
public final class Parallel {
  /** The work for one item. */
  public interface Task<T, R> {
    R apply(T item) throws IOException;
  }

  private Parallel() {}

  /** The results, in the order of {@code items}. A failure interrupts the other tasks. */
  public static <T, R> List<R> map(List<T> items, int atOnce, Task<T, R> task) throws IOException {
    try {
      return items.stream()
          .gather(Gatherers.mapConcurrent(atOnce, (T item) -> unchecked(task, item)))
          .toList();
    } catch (UncheckedIOException failure) {
      throw failure.getCause();
    }
  }

  private static <T, R> R unchecked(Task<T, R> task, T item) {
    try {
      return task.apply(item);
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }
}
