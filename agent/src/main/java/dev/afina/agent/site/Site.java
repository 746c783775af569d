package dev.afina.agent.site;

import dev.afina.agent.chunk.Frame;
import dev.afina.agent.setup.Threads;
import dev.afina.bytecode.LineRange;
import dev.afina.bytecode.protocol.Slots;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A loop with a probe. Until it has a {@link LoopDispatcher}, visits only measure its hotness. */
public final class Site {
  private static final long HOT_NANOS = 20_000_000;

  /** A hot loop has also taken one part in this many of the run so far, or of a long run. */
  private static final int HOT_SHARE = 8;

  private static final long LONG_RUN = 1_600_000_000L;
  private static final long PROGRAM_START = System.nanoTime();

  /** A loop with slower iterations switches versions too rarely to cover its inner loops. */
  private static final long SLOW_ITERATION = 60_000_000;

  private final int id;
  private final Location location;
  private final @Nullable Site parent;
  private final PendingChecks checks;
  private final boolean rehearsed;
  private final Gate gate = new Gate();
  private final ProbeSwitch probeSwitch = new ProbeSwitch();
  private final Frame frame = new Frame();
  private final @Nullable Class<?>[] classes;
  private volatile @Nullable LoopDispatcher dispatcher;
  private volatile @Nullable String leftAlone;
  private volatile @Nullable ClassQuestion question;
  private volatile boolean blocked;
  private volatile boolean visited;
  private volatile long lastVisit;
  private volatile boolean hot;

  /** Whether it has left its inner loops to find versions of their own. */
  private volatile boolean yielded;

  private int slowIterations;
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
    rehearsed = blocked;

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

  public void ask(ClassQuestion next) {
    question = next;
  }

  /** Has the program wait at the loop's next visit, until {@link #release} is called. */
  public void block() {
    blocked = true;
  }

  public void release() {
    blocked = false;
  }

  /** The descriptor of the object in each of its locals, as of its first visit. */
  public List<String> descriptors() {
    List<String> descriptors = new ArrayList<>();
    for (Class<?> type : classes) {
      descriptors.add(ClassQuestion.descriptorOf(type));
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
      answerQuestion();
      while (blocked && observe()) {
        Threads.sleep(1);
      }
      if (blocked) {
        gate.stayOpen();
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
      for (int position = 0; position < classes.length; position++) {
        classes[position] = frame.classIn(Slots.COUNTER + position);
      }
      visited = true;
      hot = blocked;
    } else if (frame.counter() != lastCounter) {
      probeSwitch.recordOriginalTime(now);
      observedNanos += Math.min(now - lastVisit, HOT_NANOS / 2);
      slowIterations = now - lastVisit > SLOW_ITERATION ? slowIterations + 1 : 0;
      if (slowIterations > 1) {
        yielded = true;
      }
      if (!hot
          && observedNanos
              >= Math.max(HOT_NANOS, Math.min(now - PROGRAM_START, LONG_RUN) / HOT_SHARE)) {
        hot = parent == null || !parent.takesOver(now);
      }
    }
    lastCounter = frame.counter();
  }

  /** Whether this loop or an outer one is to optimize a hot inner loop. It is then hot itself. */
  private boolean takesOver(long now) {
    if (parent != null && parent.takesOver(now)) {
      return true;
    }
    boolean willing = leftAlone == null && visited && !yielded && now - lastVisit < SLOW_ITERATION;
    if (willing) {
      hot = true;
    }
    return willing;
  }

  /**
   * Whether an outer loop is hot and has not given up. This one then has no probe, so that the
   * original is timed as it runs without the agent.
   */
  private boolean isCovered() {
    return !rehearsed
        && parent != null
        && ((parent.hot && parent.leftAlone == null && !parent.yielded) || parent.isCovered());
  }

  /** Only the broker's thread calls this. */
  public void updateProbe(long now, boolean mayRetry) {
    LoopDispatcher present = dispatcher;
    if (present != null && present.isStalled(now)) {
      yielded = true;
    }
    boolean wins = present != null && present.leader().version() != null;
    probeSwitch.suspend((isCovered() && !wins) || (leftAlone != null && visited), now);
    probeSwitch.update(now, mayRetry);
    gate.reopenIfDue(now);
  }

  private void answerQuestion() throws IllegalAccessException {
    ClassQuestion open = question;
    if (open != null) {
      open.answerFrom(frame);
    }
  }

  /**
   * Returns false at the end of a call, which has nothing to sample. A rehearsal waits even then.
   */
  private boolean observe() throws IllegalAccessException {
    answerQuestion();
    LoopDispatcher present = dispatcher;
    return present == null || present.prepare(frame) != 0 || rehearsed;
  }

  /**
   * Where a loop is.
   *
   * @param title its class and method, for the report
   * @param method the method's index in the class file
   * @param loop the loop's index among the method's loops, in the order of their headers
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
