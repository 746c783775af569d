package dev.afina.agent;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.afina.agent.probe.CallTimes;
import dev.afina.agent.probe.Counters;
import dev.afina.agent.probe.MethodRegistry;
import dev.afina.agent.probe.Timers;
import dev.afina.agent.setup.Log;
import dev.afina.agent.setup.OptionParser.Mode;
import dev.afina.agent.setup.ProbeOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Writes counter.txt or time.txt as the JVM shuts down. */
record ProbeReport(ProbeOptions options, MethodRegistry registry, Log log) implements Runnable {

  @Override
  public void run() {
    boolean counts = options.mode() == Mode.COUNTER;
    Path file = options.path().resolve(counts ? "counter.txt" : "time.txt");
    List<String> methods = registry.methods();
    StringBuilder rows = new StringBuilder();
    long total = 0;
    for (int id = 0; id < methods.size(); id++) {
      total += counts ? count(id, methods.get(id), rows) : time(id, methods.get(id), rows);
    }
    StringBuilder head = new StringBuilder("# format 1: ");
    head.append(methods.size()).append(" methods, ").append(total).append(" calls\n");
    head.append(counts ? "# id\tmethod\tcalls\n" : "# id\tmethod\tcalls\ttotal_ns\tsamples_ns\n");
    try {
      Files.write(file, head.append(rows).toString().getBytes(UTF_8));
    } catch (IOException failure) {
      log.error("the agent cannot write " + failure.getMessage(), "input-output");
    }
  }

  private static long count(int id, String method, StringBuilder rows) {
    long calls = Counters.callsOf(id);
    if (calls > 0) {
      rows.append(id).append('\t').append(method).append('\t').append(calls).append('\n');
    }
    return calls;
  }

  private static long time(int id, String method, StringBuilder rows) {
    CallTimes times = Timers.timesOf(id).copy();
    if (times.calls() > 0) {
      rows.append(id).append('\t').append(method).append('\t').append(times.calls());
      rows.append('\t').append(times.totalNanos());
      char separator = '\t';
      for (long sample : times.samples()) {
        rows.append(separator).append(sample);
        separator = ' ';
      }
      rows.append('\n');
    }
    return times.calls();
  }
}
