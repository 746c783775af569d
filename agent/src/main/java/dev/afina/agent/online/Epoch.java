package dev.afina.agent.online;

import dev.afina.agent.probe.MethodRegistry;
import dev.afina.agent.probe.Timers;
import dev.afina.bytecode.MethodId;
import java.time.Duration;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import jdk.jfr.consumer.RecordedEvent;
import jdk.jfr.consumer.RecordedMethod;
import jdk.jfr.consumer.RecordedStackTrace;

/** What the flight recorder and the timers saw in about a second. */
final class Epoch {
  private final Map<MethodId, Integer> samples = new HashMap<>();
  private final Map<MethodId, Long> compileNanos = new HashMap<>();
  private final Map<String, long[]> callNanos = new HashMap<>();
  private final long start = System.nanoTime();
  private int sampleCount;

  boolean hasLasted(Duration time) {
    return System.nanoTime() - start >= time.toNanos();
  }

  /** A sample counts for the method whose machine code ran, with all that it inlined. */
  void addSample(RecordedEvent sample) {
    sampleCount++;
    RecordedStackTrace stack = sample.getStackTrace();
    if (stack != null) {
      stack.getFrames().stream()
          .filter(frame -> !"Inlined".equals(frame.getType()))
          .findFirst()
          .ifPresent(frame -> samples.merge(idOf(frame.getMethod()), 1, Integer::sum));
    }
  }

  void addCompilation(RecordedEvent compilation) {
    RecordedMethod method = compilation.getValue("method");
    if (method != null) {
      compileNanos.merge(idOf(method), compilation.getDuration().toNanos(), Long::sum);
    }
  }

  /** Takes what the timers have gathered since the last epoch. */
  void addTimes(MethodRegistry registry) {
    List<String> methods = registry.methods();
    for (int id = 0; id < methods.size(); id++) {
      long[] drained = Timers.timesOf(id).drain();
      if (drained.length > 0) {
        Arrays.sort(drained);
        callNanos.put(methods.get(id), drained);
      }
    }
  }

  private static MethodId idOf(RecordedMethod method) {
    return new MethodId(
        method.getType().getName().replace('.', '/'), method.getName(), method.getDescriptor());
  }

  Set<MethodId> sampled() {
    return samples.keySet();
  }

  /** The method's fraction of all samples. */
  double share(MethodId method) {
    return samples.getOrDefault(method, 0) / (double) Math.max(1, sampleCount);
  }

  long compileNanos(MethodId method) {
    return compileNanos.getOrDefault(method, 0L);
  }

  /** The median time of a call, or 0 if no timed call ended. */
  long callNanos(MethodId method) {
    long[] sorted = callNanos.get(method.toString());
    return sorted == null ? 0 : sorted[sorted.length / 2];
  }
}
