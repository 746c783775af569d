package dev.afina.agent.race;

import dev.afina.agent.chunk.Miss;
import org.jspecify.annotations.Nullable;

/** Says who runs the next chunk, and how long that is. */
public interface SelectionPolicy {
  /** Null if the original is to go on for a while, untimed. */
  @Nullable Candidate next(long now);

  /** How many iterations {@code candidate} is to run, if each is so much work. */
  long iterations(Candidate candidate, double work);

  /** Whether the next chunk of this version is to be compared with the original. */
  boolean checks(Candidate candidate);

  /** As {@link #iterations}, for such a chunk. */
  long checkedIterations(Candidate candidate, double work);

  /** Whether a loop with no more than this left is worth a chunk. */
  boolean isWorthwhile(double work);

  default void record(Candidate candidate, long elapsed, double work, long now) {
    candidate.record(elapsed, work, now);
  }

  default void miss(Candidate candidate, Miss kind, long elapsed, long now) {
    candidate.miss(kind, elapsed, now);
  }
}
