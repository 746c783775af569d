package dev.afina.agent.chunk;

import dev.afina.agent.setup.Threads;
import dev.afina.bytecode.protocol.Message;
import dev.afina.bytecode.protocol.Message.ArrayAccess;
import dev.afina.bytecode.protocol.Slots;
import java.util.Collection;
import org.jspecify.annotations.Nullable;

/** One optimized version of a loop. It runs a chunk of iterations completely or not at all. */
public final class Version {
  /** Stack space for a routine, the worker pool and a deoptimization. */
  private static final int STACK_FRAMES = 200;

  /** Nanoseconds per statement instance. Even the interpreter is several times faster. */
  private static final double LIMIT_PER_INSTANCE = 1000;

  private static final double LEAST_LIMIT = 5e9;

  private final Message.Offer offer;
  private final Routine inspect;
  private final Routine run;
  private volatile long largestCopy;

  /** A failure that no inspection predicted. Arrays are half written, so the program must stop. */
  public static final class Unrecoverable extends InternalError {
    Unrecoverable(Throwable cause) {
      super("afina: a version of this loop failed where it cannot be rolled back", cause);
    }
  }

  public Version(Message.Offer offer) throws ReflectiveOperationException {
    this.offer = offer;
    inspect = new Routine(offer.inspect());
    run = new Routine(offer.run());
  }

  public Message.Offer offer() {
    return offer;
  }

  /** The size of the largest backup so far, in bytes. */
  public long largestCopy() {
    return largestCopy;
  }

  /** Runs the chunk on the program's arrays. After a {@link Miss}, nothing has changed. */
  public Outcome run(Frame frame) {
    return attempt(frame, 0);
  }

  /**
   * Runs the chunk on copies, and changes nothing. A {@link ShadowRun} holds its results.
   *
   * @param work about how many statement instances it has
   */
  public Outcome runOnCopies(Frame frame, double work) {
    return attempt(frame, (long) (LEAST_LIMIT + work * LIMIT_PER_INSTANCE));
  }

  /**
   * Points {@code frame} at copies of what its chunk writes, and returns them; or null if the chunk
   * would miss.
   */
  @Nullable Collection<ShadowArrays.Copy> moveToCopies(Frame frame) {
    if (inspect.call(frame) == 0 || frame.outputs[Slots.NO_SIDE_EXIT] == 0) {
      return null;
    }
    Footprint footprint = new Footprint(offer.accesses(), frame);
    ShadowArrays copies = new ShadowArrays(frame, footprint, false);
    return reasonToSkip(footprint, frame.outputs[Slots.MAGNITUDE]) == null
            && Backup.fits(2 * copies.bytes())
        ? copies.placeIn(frame).values()
        : null;
  }

  /** The same code, for another thread. */
  Routine separateRoutine() throws ReflectiveOperationException {
    return new Routine(run);
  }

  /** Runs on copies if {@code limitNanos} is positive, and otherwise in place. */
  private Outcome attempt(Frame frame, long limitNanos) {
    Backup backup = null;
    try {
      if (inspect.call(frame) == 0) {
        return Miss.WRONG_GUESS;
      }
      if (frame.outputs[Slots.NO_SIDE_EXIT] == 0) {
        return Miss.SIDE_EXIT;
      }
      Footprint footprint = new Footprint(offer.accesses(), frame);
      Miss miss = reasonToSkip(footprint, frame.outputs[Slots.MAGNITUDE]);
      if (miss != null) {
        return miss;
      }
      boolean mayThrow = offer.mayFail() || !footprint.isComplete(ArrayAccess.Use.READ);
      long bytes = mayThrow ? Backup.bytesFor(footprint.written()) : 0;
      if (bytes > 0 && !Backup.fits(bytes)) {
        return Miss.NO_ROOM;
      }
      if (bytes > 0 && !Threads.isSingleThreaded()) {
        return Miss.OTHER_THREADS;
      }
      if (limitNanos > 0) {
        return shadow(frame, footprint, mayThrow, limitNanos);
      }
      backup = mayThrow ? new Backup(footprint.written()) : null;
      largestCopy = Math.max(largestCopy, bytes);
      probeStack(STACK_FRAMES);
    } catch (RuntimeException absent) {
      return Miss.MISSING_ROW;
    } catch (OutOfMemoryError | StackOverflowError full) {
      return Miss.NO_ROOM;
    }
    return runInPlace(frame, backup);
  }

  private Outcome shadow(Frame frame, Footprint footprint, boolean mayThrow, long limitNanos) {
    boolean singleThreaded = Threads.isSingleThreaded();
    ShadowArrays copies = new ShadowArrays(frame, footprint, singleThreaded);
    if (!Backup.fits((singleThreaded ? 1 : 2) * copies.bytes())) {
      return Miss.NO_ROOM;
    }
    ShadowRun shadow = new ShadowRun(frame, footprint, copies, singleThreaded);
    TimeLimitedCall call = new TimeLimitedCall(run, shadow.frame());
    if (!call.endsWithin(limitNanos)) {
      return Mismatch.ENDLESS;
    }
    if (shadow.frame().outputs[Slots.RESULT] == 0) {
      return call.failure() == null ? Miss.OUTSIDE_MODEL : Miss.MISSING_ROW;
    }
    if (call.failure() instanceof VirtualMachineError) {
      return Miss.NO_ROOM;
    }
    if (call.failure() != null) {
      return mayThrow ? Miss.ROLLED_BACK : Mismatch.THREW;
    }
    shadow.finish(frame, call.nanos(), offer.overwrites());
    return shadow;
  }

  private static @Nullable Miss reasonToSkip(Footprint footprint, double magnitude) {
    if (Double.isNaN(magnitude) || magnitude > Integer.MAX_VALUE) {
      return Miss.OVERFLOW;
    }
    if (!footprint.isComplete(ArrayAccess.Use.REQUIRE)) {
      return Miss.MISSING_ROW;
    }
    return footprint.sharesRows() ? Miss.SHARED_ROWS : null;
  }

  private static void probeStack(int frames) {
    if (frames > 0) {
      probeStack(frames - 1);
    }
  }

  private Outcome runInPlace(Frame frame, @Nullable Backup backup) {
    // Load this class now, since loading could fail after the arrays have changed.
    Outcome success = Outcome.Success.SUCCESS;
    try {
      if (run.call(frame) == 0) {
        return Miss.OUTSIDE_MODEL;
      }
    } catch (RuntimeException | VirtualMachineError failure) {
      if (frame.outputs[Slots.RESULT] == 0) {
        return Miss.MISSING_ROW;
      }
      if (backup == null) {
        throw new Unrecoverable(failure);
      }
      backup.restore();
      return Miss.ROLLED_BACK;
    }
    frame.numbers[Slots.COUNTER] = frame.numbers[Slots.UNTIL];
    return success;
  }
}
