package dev.afina.loops.survey;

import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Map;
import java.util.Queue;
import java.util.SequencedMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Consumer;

/** Surveys many files at once, and hands on their reports in order. */
public final class TreeSurvey {
  /** Each thread holds the syntax tree of a file, and the heap is capped. */
  private static final int MOST_THREADS = 8;

  private TreeSurvey() {}

  /**
   * Gives {@code listener} one report for each file, on the calling thread.
   *
   * @param names what messages call each file
   */
  public static void run(
      FileSurvey survey, SequencedMap<Path, Path> names, Consumer<FileReport> listener)
      throws InterruptedException {
    int threads = Math.min(Runtime.getRuntime().availableProcessors(), MOST_THREADS);
    Queue<Future<FileReport>> pending = new ArrayDeque<>();
    try (ExecutorService pool = Executors.newFixedThreadPool(threads)) {
      try {
        for (Map.Entry<Path, Path> file : names.entrySet()) {
          pending.add(pool.submit(() -> survey.of(file.getKey(), file.getValue())));
        }
        while (!pending.isEmpty()) {
          listener.accept(await(pending.remove()));
        }
      } finally {
        pending.forEach(report -> report.cancel(false));
      }
    }
  }

  private static FileReport await(Future<FileReport> report) throws InterruptedException {
    try {
      return report.get();
    } catch (ExecutionException failure) {
      throw failure.getCause() instanceof RuntimeException cause
          ? cause
          : new IllegalStateException(failure.getCause());
    }
  }
}
