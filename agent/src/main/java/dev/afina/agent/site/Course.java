package dev.afina.agent.site;

import dev.afina.agent.chunk.Crew;
import dev.afina.agent.chunk.Fault;
import dev.afina.agent.chunk.Fields;
import dev.afina.agent.chunk.Frame;
import dev.afina.agent.chunk.Miss;
import dev.afina.agent.chunk.Outcome;
import dev.afina.agent.chunk.Routine;
import dev.afina.agent.chunk.Shadow;
import dev.afina.agent.chunk.Version;
import dev.afina.agent.race.Allowance;
import dev.afina.agent.race.Entrant;
import dev.afina.agent.race.Marshal;
import dev.afina.agent.race.Race;
import dev.afina.agent.race.Rehearsal;
import dev.afina.bytecode.exchange.Message;
import java.lang.ref.SoftReference;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * The versions of a loop, and the running of its chunks. Only the thread that has the gate runs it.
 */
public final class Course {
  private static final long PATIENCE = 5_000_000;
  private static final long LOST_HEAT = 2_000_000_000;
  private static final int MOST_SAMPLES = 4;

  /** Of an iteration whose bounds cannot be read. The original is about to throw. */
  private static final double UNKNOWN_WORK = 1000;

  /** After so many calls in a row that are too small, the gate stays closed for a while. */
  private static final int MOST_SMALL_CALLS = 8;

  private final Message.Study study;
  private final Fields fields;
  private final Crew crew;
  private final Routine trips;
  private final Routine weigh;
  private final @Nullable Routine observe;
  private final List<Entrant> entrants = new CopyOnWriteArrayList<>();
  private final Race race;
  private final Marshal marshal;
  private final Verifier verifier;
  private final AtomicReference<double @Nullable []> sample = new AtomicReference<>();
  private volatile boolean wantsSample;
  private int samples;
  private int smallCalls;
  private @Nullable Lap lap;

  /** A chunk that the original is running in place. */
  private record Lap(Thread thread, long start, int until, double work) {}

  public Course(
      Message.Study study,
      Fields fields,
      Crew crew,
      Allowance allowance,
      Checks checks,
      boolean rehearse)
      throws ReflectiveOperationException {
    this.study = study;
    this.fields = fields;
    this.crew = crew;
    trips = new Routine(study.trips());
    weigh = new Routine(study.weigh());
    observe = study.observe().length == 0 ? null : new Routine(study.observe());
    wantsSample = observe != null;
    entrants.add(new Entrant(null, System.nanoTime()));
    race = new Race(entrants, allowance);
    marshal = rehearse ? new Rehearsal(entrants) : race;
    verifier = new Verifier(checks, marshal, allowance);
  }

  public Message.Study study() {
    return study;
  }

  public Race race() {
    return race;
  }

  /** The original comes first. */
  public List<Entrant> entrants() {
    return List.copyOf(entrants);
  }

  public Entrant enter(Version version) {
    crew.muster();
    Entrant entrant = new Entrant(version, System.nanoTime());
    entrants.add(entrant);
    return entrant;
  }

  /** Null unless a version has differed from the original. Then none runs again. */
  public Verifier.@Nullable Failure failure() {
    return verifier.failure();
  }

  /** The one that runs most chunks. */
  public Entrant leader() {
    return failure() == null ? race.leader() : entrants.get(0);
  }

  void endCheck(Frame frame, Respite respite, long now) {
    verifier.end(frame, respite, now);
  }

  /** Whether versions have been tried, and the original leads. */
  boolean isLost() {
    Entrant original = entrants.get(0);
    for (Entrant entrant : entrants) {
      if (entrant.isUnproven()) {
        return false;
      }
    }
    return original.isJudged() && race.leader().equals(original);
  }

  /** Whether a sample is on its way. */
  public boolean isObserving() {
    return wantsSample || sample.get() != null;
  }

  public double @Nullable [] takeSample() {
    return sample.getAndSet(null);
  }

  void run(Frame frame, Gate gate, Respite respite) throws IllegalAccessException {
    if (failure() != null) {
      return;
    }
    endLap(frame.counter());
    long left = prepare(frame);
    if (left == 0) {
      gate.stayOpen();
    }
    if (left <= 0 || entrants.size() == 1) {
      return;
    }
    if (!marshal.isWorthwhile(workOf(frame, left))) {
      if (++smallCalls < MOST_SMALL_CALLS) {
        gate.await(counterAfter(frame, left), System.nanoTime() + PATIENCE);
      }
      return;
    }
    smallCalls = 0;
    while (left > 0) {
      long done = runChunk(frame, gate, respite, left);
      if (done == 0) {
        return;
      }
      left -= done;
    }
    gate.stayOpen();
  }

  /** Returns how many iterations are left, or -1 if the original must find that out. */
  long prepare(Frame frame) throws IllegalAccessException {
    frame.equip(crew);
    long left = -1;
    try {
      if (fields.fetch(frame)) {
        left = Math.max(0, (long) trips.call(frame));
        long end = frame.counter() + left * study.step();
        frame.endChunkAt((int) end);
        left = end == (int) end ? left : -1;
      }
    } catch (RuntimeException absent) {
      left = -1;
    }
    if (wantsSample && observe != null && (left != 0 || marshal != race)) {
      samples++;
      sample.set(observe.observe(frame));
      wantsSample = false;
    }
    return left;
  }

  /** Returns how many iterations a version ran. After 0, the original goes on. */
  private long runChunk(Frame frame, Gate gate, Respite respite, long left) {
    Entrant entrant = marshal.next(System.nanoTime());
    if (entrant == null) {
      return 0;
    }
    Version version = entrant.version();
    boolean checked = version != null && marshal.checks(entrant);
    long count = lengthFor(entrant, checked, frame, left);
    double work = workOf(frame, count);
    int until = counterAfter(frame, count);
    long start = System.nanoTime();
    if (version == null) {
      lap = new Lap(Thread.currentThread(), start, until, work);
      gate.await(until, start + LOST_HEAT);
      return 0;
    }
    Outcome outcome = checked ? version.runOnCopies(frame, work) : version.run(frame);
    long now = System.nanoTime();
    if (outcome instanceof Fault fault) {
      verifier.fail(entrant, fault);
      return 0;
    }
    if (outcome instanceof Miss miss) {
      if (checked && miss == Miss.NO_ROOM) {
        // One that is trusted goes on until its next check.
        entrant.trust().noteCheck(now - start);
      }
      gate.await(until, now + PATIENCE);
      marshal.miss(entrant, miss, now - start, now);
      wantsSample |= miss == Miss.WRONG_GUESS && samples < MOST_SAMPLES;
      return 0;
    }
    if (outcome instanceof Shadow shadow) {
      respite.noteVersion(now - start, now);
      Check check =
          new Check(
              Thread.currentThread(),
              entrant,
              new SoftReference<>(shadow),
              until,
              count,
              work,
              respite.settled(),
              start,
              now);
      verifier.begin(check);
      gate.await(until, check.deadline());
      return 0;
    }
    entrant.trust().noteUnchecked(now - start);
    marshal.record(entrant, now - start, work, now);
    if (!entrant.isJudged() || entrant.equals(race.leader())) {
      respite.noteVersion(now - start, now);
    }
    return count;
  }

  private long lengthFor(Entrant entrant, boolean checked, Frame frame, long left) {
    long count = iterations(entrant, checked, workOf(frame, 1));
    // Later iterations of a triangular nest are longer than the next one.
    count = Math.min(count, left);
    count = iterations(entrant, checked, workOf(frame, count) / count);
    return count + count / 2 >= left ? left : count;
  }

  private long iterations(Entrant entrant, boolean checked, double work) {
    return Math.max(
        1, checked ? marshal.checkedIterations(entrant, work) : marshal.iterations(entrant, work));
  }

  private void endLap(int counter) {
    Lap ended = lap;
    lap = null;
    if (ended != null
        && ended.until() == counter
        && ended.thread().equals(Thread.currentThread())) {
      long now = System.nanoTime();
      marshal.record(entrants.get(0), now - ended.start(), ended.work(), now);
    }
  }

  /** Also makes those iterations the next chunk. */
  private double workOf(Frame frame, long iterations) {
    frame.endChunkAt(counterAfter(frame, iterations));
    try {
      return weigh.call(frame);
    } catch (RuntimeException absent) {
      return iterations * UNKNOWN_WORK;
    }
  }

  private int counterAfter(Frame frame, long iterations) {
    return (int) (frame.counter() + iterations * study.step());
  }
}
