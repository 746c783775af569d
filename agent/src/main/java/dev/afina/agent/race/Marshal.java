package dev.afina.agent.race;

import dev.afina.agent.chunk.Miss;
import org.jspecify.annotations.Nullable;

/** Says who runs the next chunk, and how long that is. */
public interface Marshal {
  /** Null if the original is to go on for a while, untimed. */
  @Nullable Entrant next(long now);

  /** How many iterations {@code entrant} is to run, if each is so much work. */
  long iterations(Entrant entrant, double work);

  /** Whether the next chunk of this version is to be compared with the original. */
  boolean checks(Entrant entrant);

  /** As {@link #iterations}, for such a chunk. */
  long checkedIterations(Entrant entrant, double work);

  /** Whether a loop with no more than this left is worth a chunk. */
  boolean isWorthwhile(double work);

  void record(Entrant entrant, long elapsed, double work, long now);

  void miss(Entrant entrant, Miss kind, long elapsed, long now);
}
