package dev.afina.agent.site;

import static java.util.Objects.requireNonNull;

import dev.afina.agent.chunk.FieldLoader;
import dev.afina.agent.chunk.Frame;
import dev.afina.agent.chunk.Mismatch;
import dev.afina.agent.chunk.Miss;
import dev.afina.agent.chunk.Outcome;
import dev.afina.agent.chunk.Routine;
import dev.afina.agent.chunk.ShadowRun;
import dev.afina.agent.chunk.Version;
import dev.afina.agent.chunk.WarmUp;
import dev.afina.agent.chunk.WorkerPool;
import dev.afina.agent.race.Candidate;
import dev.afina.agent.race.OverheadBudget;
import dev.afina.agent.race.RacingPolicy;
import dev.afina.agent.race.RoundRobinPolicy;
import dev.afina.agent.race.SelectionPolicy;
import dev.afina.agent.site.PendingChecks.PendingCheck;
import dev.afina.bytecode.protocol.Message;
import java.lang.ref.SoftReference;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** Splits a loop into chunks, and hands each to a version. Only the gate's holder may run it. */
public final class LoopDispatcher {
  private static final long GATE_TIMEOUT = 5_000_000;
  private static final long TIMED_CHUNK_TIMEOUT = 2_000_000_000;
  private static final long PATIENCE_WITH_SCHEDULER = 700_000_000;
  private static final long PATIENCE_WITH_VERSION = 300_000_000;
  private static final int MOST_SAMPLES = 4;

  /** Assumed for an iteration whose bounds cannot be read, when the original is about to throw. */
  private static final double UNKNOWN_WORK = 1000;

  /** After this many calls in a row with too little work, the gate stays closed for a while. */
  private static final int MOST_SMALL_CALLS = 8;

  /** After this many, no version is likely ever to get a chunk. */
  private static final int ONLY_SMALL_CALLS = 16;

  /** A probe in a loop with less work in an iteration is not kept while it waits for versions. */
  private static final double SHORT_ITERATION = 2000;

  private final Message.Study study;
  private final FieldLoader fields;
  private final WorkerPool workerPool;
  private final Routine trips;
  private final Routine estimateWork;
  private final @Nullable Routine observe;
  private final List<Candidate> candidates = new CopyOnWriteArrayList<>();
  private final RacingPolicy race;
  private final SelectionPolicy policy;
  private final Verifier verifier;
  private final AtomicReference<double @Nullable []> sample = new AtomicReference<>();
  private volatile boolean wantsSample;
  private int samples;
  private volatile double iterationWork = Double.POSITIVE_INFINITY;
  private volatile int smallCalls;
  private int shortCalls;
  private @Nullable TimedChunk timedChunk;

  /** A chunk that the original is running in place. */
  private record TimedChunk(Thread thread, long start, int until, double work) {}

  public LoopDispatcher(
      Message.Study study,
      FieldLoader fields,
      WorkerPool workerPool,
      OverheadBudget budget,
      PendingChecks checks,
      boolean rehearse)
      throws ReflectiveOperationException {
    this.study = study;
    this.fields = fields;
    this.workerPool = workerPool;
    trips = new Routine(study.trips());
    estimateWork = new Routine(study.estimateWork());
    observe = study.observe().length == 0 ? null : new Routine(study.observe());
    wantsSample = observe != null;
    candidates.add(new Candidate(null, System.nanoTime()));
    race = new RacingPolicy(candidates, budget);
    policy = rehearse ? new RoundRobinPolicy(candidates) : race;
    verifier = new Verifier(checks, policy, budget);
  }

  public Message.Study study() {
    return study;
  }

  public RacingPolicy race() {
    return race;
  }

  /** The original comes first. */
  public List<Candidate> candidates() {
    return List.copyOf(candidates);
  }

  public Candidate enter(Version version) {
    workerPool.start();
    Candidate candidate = new Candidate(version, System.nanoTime());
    candidates.add(candidate);
    return candidate;
  }

  /** Null unless a version has differed from the original. Then none runs again. */
  public Verifier.@Nullable Failure failure() {
    return verifier.failure();
  }

  /** The candidate that runs most chunks. */
  public Candidate leader() {
    return failure() == null ? race.leader() : candidates.get(0);
  }

  void endCheck(Frame frame, ProbeSwitch probeSwitch, long now) throws IllegalAccessException {
    verifier.end(frame, fields, probeSwitch, now);
  }

  /**
   * Whether inner loops should get their turn: the original still leads, though there has been time
   * for a version to come and win.
   */
  boolean isStalled(long now) {
    if (!race.isWorthwhile(iterationWork)) {
      // No call of an inner loop would be worth a chunk.
      return false;
    }
    if (candidates.size() == 1) {
      return now - candidates.get(0).arrival() > PATIENCE_WITH_SCHEDULER;
    }
    return race.leader().version() == null
        && candidates.get(1).hasBeenTried(PATIENCE_WITH_VERSION, now);
  }

  public boolean isWarmingUp(long now) {
    return candidates.get(candidates.size() - 1).isWarmingUp(now);
  }

  /** Whether two versions have lost, beside a probe that is too costly to keep for more. */
  public boolean isHopeless() {
    return policy == race
        && hasCostlyProbe()
        && race.leader().version() == null
        && candidates.size() > 2
        && candidates.get(2).isWarm();
  }

  public boolean hasOnlySmallCalls() {
    return smallCalls == ONLY_SMALL_CALLS;
  }

  public boolean hasCostlyProbe() {
    return iterationWork < SHORT_ITERATION || hasOnlySmallCalls();
  }

  /** Whether a sample is wanted, or taken but not yet sent. */
  public boolean isObserving() {
    return wantsSample || sample.get() != null;
  }

  public double @Nullable [] takeSample() {
    return sample.getAndSet(null);
  }

  void run(Frame frame, Gate gate, ProbeSwitch probeSwitch) throws IllegalAccessException {
    if (failure() != null) {
      return;
    }
    endTimedChunk(frame.counter());
    long left = prepare(frame);
    if (left == 0) {
      gate.stayOpen();
    }
    if (left <= 0) {
      return;
    }
    double work = workOf(frame, left);
    iterationWork = work / left;
    race.noteIterationWork(iterationWork);
    if (!policy.isWorthwhile(work)) {
      smallCalls = Math.min(smallCalls + 1, ONLY_SMALL_CALLS);
      if (smallCalls < MOST_SMALL_CALLS) {
        gate.await(counterAfter(frame, left), System.nanoTime() + GATE_TIMEOUT);
      }
      return;
    }
    smallCalls = 0;
    if (candidates.size() == 1) {
      return;
    }
    warmUpNext(frame, left);
    while (left > 0) {
      long done = runChunk(frame, gate, probeSwitch, left);
      if (done == 0) {
        return;
      }
      left -= done;
    }
    gate.stayOpen();
  }

  private void warmUpNext(Frame frame, long left) {

    for (int index = 1; index < candidates.size() && policy == race; index++) {
      Candidate candidate = candidates.get(index);
      if (candidate.isCold()) {
        long count = race.warmUpIterations(workOf(frame, left) / left);
        // The last few iterations of a call would leave the kernel cold.
        if (count <= left || ++shortCalls > MOST_SMALL_CALLS) {
          double work = workOf(frame, Math.min(count, left));
          candidate.warmUpBy(
              WarmUp.start(requireNonNull(candidate.version()), frame, study.step(), work));
        }
        return;
      }
      if (candidate.isSettlingIn(System.nanoTime())) {
        return;
      }
    }
  }

  /** Loads the fields. Returns the iterations left, or -1 if the original must find that out. */
  long prepare(Frame frame) throws IllegalAccessException {
    frame.attach(workerPool);
    long left = -1;
    try {
      if (fields.load(frame)) {
        left = Math.max(0, (long) trips.call(frame));
        long end = frame.counter() + left * study.step();
        frame.endChunkAt((int) end);
        left = end == (int) end ? left : -1;
      }
    } catch (RuntimeException absent) {
      left = -1;
    }
    if (wantsSample && observe != null && (left != 0 || policy != race)) {
      samples++;
      sample.set(observe.observe(frame));
      wantsSample = false;
    }
    return left;
  }

  /** Returns how many iterations a version ran. After 0, the original goes on. */
  private long runChunk(Frame frame, Gate gate, ProbeSwitch probeSwitch, long left) {
    Candidate candidate = policy.next(System.nanoTime());
    if (candidate == null) {
      return 0;
    }
    Version version = candidate.version();
    boolean checked = version != null && policy.checks(candidate);
    long count = lengthFor(candidate, checked, frame, left);
    double work = workOf(frame, count);
    int until = counterAfter(frame, count);
    long start = System.nanoTime();
    if (version == null) {
      timedChunk = new TimedChunk(Thread.currentThread(), start, until, work);
      gate.await(until, start + TIMED_CHUNK_TIMEOUT);
      return 0;
    }
    Outcome outcome = checked ? version.runOnCopies(frame, work) : version.run(frame);
    long now = System.nanoTime();
    if (outcome instanceof Mismatch mismatch) {
      verifier.fail(candidate, mismatch);
      return 0;
    }
    if (outcome instanceof Miss miss) {
      if (checked && miss == Miss.NO_ROOM) {
        // A trusted version keeps running until its next check.
        candidate.verification().recordCheck(now - start);
      }
      if (policy == race) {
        gate.await(until, now + GATE_TIMEOUT);
      } else {
        // The original may throw before the chunk's end. A gate that waited for that end would skip
        // the following calls until the broker reopens it, and a rehearsal must meet them all.
        gate.stayOpen();
      }
      policy.miss(candidate, miss, now - start, now);
      wantsSample |= miss == Miss.WRONG_GUESS && samples < MOST_SAMPLES;
      return 0;
    }
    if (outcome instanceof ShadowRun shadow) {
      probeSwitch.recordVersionTime(now - start, now);
      PendingCheck check =
          new PendingCheck(
              Thread.currentThread(),
              candidate,
              new SoftReference<>(shadow),
              until,
              count,
              work,
              probeSwitch.stableSince(),
              start,
              now);
      verifier.begin(check);
      gate.await(until, check.deadline());
      return 0;
    }
    fields.store(frame);
    candidate.verification().recordUncheckedRun(now - start);
    policy.record(candidate, now - start, work, now);
    if (!candidate.isJudged() || candidate.equals(race.leader())) {
      probeSwitch.recordVersionTime(now - start, now);
    }
    return count;
  }

  private long lengthFor(Candidate candidate, boolean checked, Frame frame, long left) {
    long count = iterations(candidate, checked, workOf(frame, 1));
    // Later iterations of a triangular nest are longer than the next one.
    count = Math.min(count, left);
    count = iterations(candidate, checked, workOf(frame, count) / count);
    return count + count / 2 >= left ? left : count;
  }

  private long iterations(Candidate candidate, boolean checked, double work) {
    return Math.max(
        1,
        checked ? policy.checkedIterations(candidate, work) : policy.iterations(candidate, work));
  }

  private void endTimedChunk(int counter) {
    TimedChunk ended = timedChunk;
    timedChunk = null;
    if (ended != null
        && ended.until() == counter
        && ended.thread().equals(Thread.currentThread())) {
      long now = System.nanoTime();
      policy.record(candidates.get(0), now - ended.start(), ended.work(), now);
    }
  }

  /** Estimates the work of the next {@code iterations}, and makes them the frame's chunk. */
  private double workOf(Frame frame, long iterations) {
    frame.endChunkAt(counterAfter(frame, iterations));
    try {
      return estimateWork.call(frame);
    } catch (RuntimeException absent) {
      return iterations * UNKNOWN_WORK;
    }
  }

  private int counterAfter(Frame frame, long iterations) {
    return (int) (frame.counter() + iterations * study.step());
  }
}
