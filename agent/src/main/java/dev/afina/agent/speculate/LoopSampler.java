package dev.afina.agent.speculate;

import dev.afina.agent.setup.Threads;
import dev.afina.bytecode.LineRange;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicLong;

/** Samples the program's stacks, for the time in each nest of the report. */
final class LoopSampler implements Runnable {
  private static final long PERIOD_MILLISECONDS = 20;
  private static final double NANOS_PER_SECOND = 1e9;

  private final Map<String, List<Watched>> byMethod = new ConcurrentHashMap<>();
  private int turn;

  private record Watched(LineRange lines, AtomicLong nanos) {}

  void watch(String title, LineRange lines) {
    List<Watched> fresh = new CopyOnWriteArrayList<>();
    List<Watched> known = byMethod.putIfAbsent(title, fresh);
    (known == null ? fresh : known).add(new Watched(lines, new AtomicLong()));
  }

  double seconds(String title, LineRange lines) {
    for (Watched nest : byMethod.getOrDefault(title, List.of())) {
      // A record's own equals would link a method handle, which delays the exit.
      if (nest.lines().first() == lines.first() && nest.lines().last() == lines.last()) {
        return nest.nanos().get() / NANOS_PER_SECOND;
      }
    }
    return 0;
  }

  @Override
  public void run() {
    long last = System.nanoTime();
    while (true) {
      Threads.sleep(PERIOD_MILLISECONDS);
      try {
        List<Thread> running = byMethod.isEmpty() ? List.of() : Threads.runningInTheProgram();
        // One thread stands for all, so that many cost no more.
        StackTraceElement[] stack =
            running.isEmpty()
                ? new StackTraceElement[0]
                : running.get(Math.floorMod(turn++, running.size())).getStackTrace();
        long now = System.nanoTime();
        credit(stack, (now - last) * running.size());
        last = now;
      } catch (OutOfMemoryError temporary) {
        // The JVM would print an uncaught one.
      }
    }
  }

  /** The time is that of the nests in the topmost frame that stands in any. */
  private void credit(StackTraceElement[] stack, long nanos) {
    boolean found = false;
    for (int depth = 0; depth < stack.length && !found; depth++) {
      StackTraceElement frame = stack[depth];
      for (Watched nest :
          byMethod.getOrDefault(frame.getClassName() + "." + frame.getMethodName(), List.of())) {
        if (nest.lines().contains(frame.getLineNumber())) {
          nest.nanos().addAndGet(nanos);
          found = true;
        }
      }
    }
  }
}
