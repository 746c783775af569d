package dev.afina.agent.race;

import dev.afina.agent.chunk.Miss;
import org.jspecify.annotations.Nullable;

/** Decides which candidate runs the next chunk, and how long that chunk is. */
public interface SelectionPolicy {
  /** Null if the original should continue for a while, untimed. */
  @Nullable Candidate next(long now);

  /** The length of the chunk, given the {@code work} of one iteration. */
  long iterations(Candidate candidate, double work);

  /** Whether this version's next chunk must be verified against the original. */
  boolean checks(Candidate candidate);

  /** Like {@link #iterations}, for a verified chunk. */
  default long checkedIterations(Candidate candidate, double work) {
    return iterations(candidate, work);
  }

  /** Whether a loop with only this much {@code work} left is worth a chunk. */
  boolean isWorthwhile(double work);

  default void record(Candidate candidate, long elapsed, double work, long now) {
    var unused = candidate.record(elapsed, work, now);
  }

  default void miss(Candidate candidate, Miss kind, long elapsed, long now) {
    candidate.miss(kind, elapsed, now);
  }
}
