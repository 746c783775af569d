package dev.afina.agent.chunk;

import dev.afina.bytecode.exchange.Message;
import dev.afina.bytecode.exchange.Reach;
import dev.afina.bytecode.exchange.Slots;
import org.jspecify.annotations.Nullable;

/** Runs a chunk in new code, either wholly or not at all. */
public final class Version {
  /** Enough for a routine, the crew and a deoptimization. */
  private static final int STACK_FRAMES = 200;

  private final Message.Offer offer;
  private final Routine inspect;
  private final Routine run;
  private volatile long largestCopy;

  /** What no inspection foresaw. Arrays are half written, so the program must not go on. */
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

  /** In bytes. */
  public long largestCopy() {
    return largestCopy;
  }

  /** Returns null if it has run the chunk. After a miss, nothing has changed. */
  public @Nullable Miss attempt(Frame frame) {
    Backup backup = null;
    try {
      if (inspect.call(frame) == 0) {
        return Miss.WRONG_GUESS;
      }
      Footprint footprint = new Footprint(offer.reaches(), frame);
      Miss miss = objection(footprint, frame.notes[Slots.MAGNITUDE]);
      if (miss != null) {
        return miss;
      }
      if (offer.mayFail() || !footprint.isWhole(Reach.Use.READ)) {
        long bytes = Backup.bytesFor(footprint.written());
        if (!Backup.fits(bytes)) {
          return Miss.NO_ROOM;
        }
        if (bytes > 0 && !Backup.isAlone()) {
          return Miss.OTHER_THREADS;
        }
        backup = new Backup(footprint.written());
        largestCopy = Math.max(largestCopy, bytes);
      }
      descend(STACK_FRAMES);
    } catch (RuntimeException absent) {
      return Miss.MISSING_ROW;
    } catch (OutOfMemoryError | StackOverflowError full) {
      return Miss.NO_ROOM;
    }
    return run(frame, backup);
  }

  private static @Nullable Miss objection(Footprint footprint, double magnitude) {
    if (Double.isNaN(magnitude) || magnitude > Integer.MAX_VALUE) {
      return Miss.OVERFLOW;
    }
    if (!footprint.isWhole(Reach.Use.REQUIRE)) {
      return Miss.MISSING_ROW;
    }
    return footprint.sharesRows() ? Miss.SHARED_ROWS : null;
  }

  private static void descend(int frames) {
    if (frames > 0) {
      descend(frames - 1);
    }
  }

  private @Nullable Miss run(Frame frame, @Nullable Backup backup) {
    try {
      if (run.call(frame) == 0) {
        return Miss.OUTSIDE_MODEL;
      }
    } catch (RuntimeException | VirtualMachineError failure) {
      if (frame.notes[Slots.ANSWER] == 0) {
        return Miss.MISSING_ROW;
      }
      if (backup == null) {
        throw new Unrecoverable(failure);
      }
      backup.restore();
      return Miss.ROLLED_BACK;
    }
    frame.numbers[Slots.COUNTER] = frame.numbers[Slots.UNTIL];
    return null;
  }
}
