package dev.afina.agent.site;

import dev.afina.agent.chunk.Frame;
import dev.afina.agent.setup.Pause;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A loop with a probe. Until it has a {@link Course}, its visits only tell how hot it is. */
public final class Site {
  private static final long HOT = 20_000_000;

  /**
   * A loop whose iterations take longer cannot switch versions soon enough to stand for those
   * inside it.
   */
  private static final long SLOW_ITERATION = 60_000_000;

  private final int id;
  private final Place place;
  private final @Nullable Site parent;
  private final Checks checks;
  private final Gate gate = new Gate();
  private final Respite respite;
  private final Frame frame = new Frame();
  private final @Nullable Class<?>[] classes;
  private volatile @Nullable Course course;
  private volatile @Nullable String leftAlone;
  private volatile boolean held;
  private volatile boolean visited;
  private volatile long lastVisit;
  private volatile boolean hot;
  private int lastCounter;
  private long heat;

  /** One that is {@code held} waits at its first visit, until it is {@link #release}d. */
  public Site(int id, Place place, @Nullable Site parent, Checks checks, boolean held) {
    this.id = id;
    this.place = place;
    this.parent = parent;
    this.checks = checks;
    this.held = held;
    respite = parent == null ? new Respite() : parent.respite;
    classes = new Class<?>[place.locals()];
  }

  public int id() {
    return id;
  }

  public Place place() {
    return place;
  }

  public Gate gate() {
    return gate;
  }

  /** Shared by all loops of a nest. */
  public Respite respite() {
    return respite;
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

  public @Nullable Course course() {
    return course;
  }

  public void begin(Course newCourse) {
    course = newCourse;
  }

  public @Nullable String leftAlone() {
    return leftAlone;
  }

  public void leaveAlone(String reason) {
    leftAlone = reason;
    release();
  }

  public void release() {
    held = false;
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
      Course checking = course;
      if (checking != null) {
        checking.endCheck(frame, respite, now);
      }
      if (now - respite.settled() < 0 || checks.isOnThisThread()) {
        return;
      }
      warm(now);
      while (held) {
        observeAndWait();
      }
      Course present = course;
      if (leftAlone == null && present != null) {
        present.run(frame, gate, respite);
        now = System.nanoTime();
      }
    } catch (OutOfMemoryError | StackOverflowError | IllegalAccessException noRoom) {
      gate.closeUntil(now + SLOW_ITERATION);
    }
    lastVisit = now;
  }

  /**
   * The gate opens at random moments. A loop that was not running then is met at its start, with
   * the same counter each time.
   */
  private void warm(long now) {
    if (!visited) {
      frame.describe(classes);
      visited = true;
      hot = held;
    } else if (frame.counter() != lastCounter) {
      respite.noteOriginal(now);
      heat += Math.min(now - lastVisit, HOT / 2);
      if (!hot && heat >= HOT) {
        hot = parent == null || !parent.covers(now);
      }
    }
    lastCounter = frame.counter();
  }

  /**
   * Whether this loop, or one around it, takes care of those inside. A hot one inside makes it hot.
   */
  private boolean covers(long now) {
    if (parent != null && parent.covers(now)) {
      return true;
    }
    Course present = course;
    hot |= visited;
    return leftAlone == null
        && visited
        && Math.min(now - lastVisit, now - respite.settled()) < SLOW_ITERATION
        && (present == null || !present.isLost());
  }

  private void observeAndWait() throws IllegalAccessException {
    Course present = course;
    if (present != null) {
      present.prepare(frame);
    }
    Pause.sleep(1);
  }
}
