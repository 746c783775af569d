package dev.afina.agent.site;

import dev.afina.agent.chunk.Frame;
import dev.afina.agent.setup.Threads;
import dev.afina.bytecode.LineRange;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A loop with a probe. Until it has a {@link LoopDispatcher}, visits only measure its hotness. */
public final class Site {
  private static final long HOT_NANOS = 20_000_000;

  /** A loop with slower iterations switches versions too rarely to cover its inner loops. */
  private static final long SLOW_ITERATION = 60_000_000;

  private final int id;
  private final Location location;
  private final @Nullable Site parent;
  private final PendingChecks checks;
  private final Gate gate = new Gate();
  private final ProbeSwitch probeSwitch;
  private final Frame frame = new Frame();
  private final @Nullable Class<?>[] classes;
  private volatile @Nullable LoopDispatcher dispatcher;
  private volatile @Nullable String leftAlone;
  private volatile boolean blocked;
  private volatile boolean visited;
  private volatile long lastVisit;
  private volatile boolean hot;
  private int lastCounter;
  private long observedNanos;

  /** A {@code blocked} site waits at its first visit until {@link #release} is called. */
  public Site(
      int id, Location location, @Nullable Site parent, PendingChecks checks, boolean blocked) {
    this.id = id;
    this.location = location;
    this.parent = parent;
    this.checks = checks;
    this.blocked = blocked;
    probeSwitch = parent == null ? new ProbeSwitch() : parent.probeSwitch;
    classes = new Class<?>[location.locals()];
  }

  public int id() {
    return id;
  }

  public Location location() {
    return location;
  }

  public Gate gate() {
    return gate;
  }

  /** Shared by all loops of a nest. */
  public ProbeSwitch probeSwitch() {
    return probeSwitch;
  }

  Frame frame() {
    return frame;
  }

  public boolean isVisited() {
    return visited;
  }

  public boolean isHot() {
    return hot;
  }

  public boolean isNested() {
    return parent != null;
  }

  public @Nullable LoopDispatcher dispatcher() {
    return dispatcher;
  }

  public void begin(LoopDispatcher newDispatcher) {
    dispatcher = newDispatcher;
  }

  public @Nullable String leftAlone() {
    return leftAlone;
  }

  public void leaveAlone(String reason) {
    leftAlone = reason;
    release();
  }

  public void release() {
    blocked = false;
  }

  /** The descriptor of the object in each of its locals, as of its first visit. */
  public List<String> descriptors() {
    List<String> descriptors = new ArrayList<>();
    for (Class<?> type : classes) {
      descriptors.add((type != null && type.isArray() ? type : Object.class).descriptorString());
    }
    return descriptors;
  }

  void visit() {
    long now = System.nanoTime();
    gate.closeUntil(now);
    try {
      LoopDispatcher checking = dispatcher;
      if (checking != null) {
        checking.endCheck(frame, probeSwitch, now);
      }
      if (now - probeSwitch.stableSince() < 0 || checks.isOnThisThread()) {
        return;
      }
      updateHotness(now);
      while (blocked) {
        observeAndWait();
      }
      LoopDispatcher present = dispatcher;
      if (leftAlone == null && present != null) {
        present.run(frame, gate, probeSwitch);
        now = System.nanoTime();
      }
    } catch (OutOfMemoryError | StackOverflowError | IllegalAccessException noRoom) {
      gate.closeUntil(now + SLOW_ITERATION);
    }
    lastVisit = now;
  }

  /**
   * The gate opens at random moments. A loop that was not running then is visited at its start,
   * with the same counter each time, so only a visit with another counter counts as running time.
   */
  private void updateHotness(long now) {
    if (!visited) {
      frame.describe(classes);
      visited = true;
      hot = blocked;
    } else if (frame.counter() != lastCounter) {
      probeSwitch.recordOriginalTime(now);
      observedNanos += Math.min(now - lastVisit, HOT_NANOS / 2);
      if (!hot && observedNanos >= HOT_NANOS) {
        hot = parent == null || !parent.covers(now);
      }
    }
    lastCounter = frame.counter();
  }

  /** Whether this loop or an outer one optimizes the inner loops. Asking also marks it hot. */
  private boolean covers(long now) {
    if (parent != null && parent.covers(now)) {
      return true;
    }
    LoopDispatcher present = dispatcher;
    hot |= visited;
    return leftAlone == null
        && visited
        && Math.min(now - lastVisit, now - probeSwitch.stableSince()) < SLOW_ITERATION
        && (present == null || !present.originalHasWon());
  }

  private void observeAndWait() throws IllegalAccessException {
    LoopDispatcher present = dispatcher;
    if (present != null) {
      present.prepare(frame);
    }
    Threads.sleep(1);
  }

  /**
   * Where a loop is.
   *
   * @param title its class and method, for the report
   * @param method the method's index in the class file
   * @param loop the loop's index among the method's backward jumps
   */
  @SuppressWarnings("ArrayRecordComponent") // Locations are never compared.
  public record Location(
      WeakReference<ClassLoader> loader,
      byte[] classFile,
      String title,
      LineRange lines,
      int method,
      int loop,
      int locals) {}
}
