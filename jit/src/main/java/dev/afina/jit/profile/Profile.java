package dev.afina.jit.profile;

import dev.afina.bytecode.MethodId;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import jdk.jfr.consumer.RecordedEvent;
import jdk.jfr.consumer.RecordedMethod;
import jdk.jfr.consumer.RecordedStackTrace;
import jdk.jfr.consumer.RecordedThread;
import jdk.jfr.consumer.RecordingFile;
import org.jspecify.annotations.Nullable;

/**
 * The samples and compilations of one run. Hidden classes are left out, since their names change
 * from run to run.
 *
 * @param period the seconds that one sample stands for
 */
public record Profile(List<List<Frame>> stacks, double period, List<Compilation> compilations) {

  /** A method on a sampled stack, which has the innermost first. */
  public record Frame(MethodId method, boolean inlined) {}

  /** One task of a compiler. */
  public record Compilation(
      MethodId method,
      int tier,
      boolean succeeded,
      double seconds,
      long codeBytes,
      long inlinedBytes) {}

  public Profile {
    stacks = List.copyOf(stacks);
    compilations = List.copyOf(compilations);
  }

  static Profile read(Path recording) throws IOException {
    List<List<Frame>> stacks = new ArrayList<>();
    List<Compilation> compilations = new ArrayList<>();
    Map<Long, List<Instant>> timesByThread = new HashMap<>();
    IdentityHashMap<RecordedMethod, Optional<MethodId>> ids = new IdentityHashMap<>();
    Function<RecordedMethod, Optional<MethodId>> idOf =
        method -> ids.computeIfAbsent(method, Profile::idOf);
    try (RecordingFile file = new RecordingFile(recording)) {
      while (file.hasMoreEvents()) {
        RecordedEvent event = file.readEvent();
        String kind = event.getEventType().getName();
        if (kind.equals("jdk.Compilation")) {
          idOf.apply(event.getValue("method"))
              .ifPresent(method -> compilations.add(compilation(method, event)));
        } else if (kind.equals("jdk.ExecutionSample") && event.getStackTrace() != null) {
          stacks.add(stack(event.getStackTrace(), idOf));
          // The recorder may lose the name of a thread that has ended.
          RecordedThread thread = event.getThread("sampledThread");
          if (thread != null) {
            timesByThread
                .computeIfAbsent(thread.getId(), _ -> new ArrayList<>())
                .add(event.getStartTime());
          }
        }
      }
    }
    return new Profile(stacks, medianGap(timesByThread.values()), compilations);
  }

  private static Optional<MethodId> idOf(@Nullable RecordedMethod method) {
    return Optional.ofNullable(method)
        .filter(it -> !it.getType().getBoolean("hidden"))
        .map(it ->
            new MethodId(
                it.getType().getName().replace('.', '/'), it.getName(), it.getDescriptor()));
  }

  private static Compilation compilation(MethodId method, RecordedEvent event) {
    return new Compilation(
        method,
        event.getInt("compileLevel"),
        // So the JVM spells it.
        event.getBoolean("succeded"),
        event.getDuration().toNanos() / 1e9,
        event.getLong("codeSize"),
        event.getLong("inlinedBytes"));
  }

  private static List<Frame> stack(
      RecordedStackTrace trace, Function<RecordedMethod, Optional<MethodId>> idOf) {
    return trace.getFrames().stream()
        .flatMap(frame ->
            idOf.apply(frame.getMethod()).stream()
                .map(method -> new Frame(method, "Inlined".equals(frame.getType()))))
        .toList();
  }

  /** The sampler sleeps for its period between samples, so they lie further apart than that. */
  private static double medianGap(Collection<List<Instant>> timesOfThreads) {
    List<Duration> gaps = new ArrayList<>();
    for (List<Instant> times : timesOfThreads) {
      Collections.sort(times);
      for (int index = 1; index < times.size(); index++) {
        gaps.add(Duration.between(times.get(index - 1), times.get(index)));
      }
    }
    Collections.sort(gaps);
    return gaps.isEmpty() ? 0 : gaps.get(gaps.size() / 2).toNanos() / 1e9;
  }

  /** Each sample counts for the innermost frame that {@code filter} accepts. */
  public Map<MethodId, Double> runSeconds(Predicate<Frame> filter) {
    return stacks.stream()
        .flatMap(stack -> stack.stream().filter(filter).limit(1))
        .collect(Collectors.groupingBy(Frame::method, Collectors.summingDouble(_ -> period)));
  }

  public Map<MethodId, Double> compileSeconds() {
    return secondsOf(compilations.stream());
  }

  private static Map<MethodId, Double> secondsOf(Stream<Compilation> tasks) {
    return tasks.collect(
        Collectors.groupingBy(Compilation::method, Collectors.summingDouble(Compilation::seconds)));
  }
}
