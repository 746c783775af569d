package dev.afina.agent.race;

import dev.afina.agent.chunk.Miss;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Gives each version a chunk in turn, whatever its speed, so that a test suite meets them all. */
public final class Rehearsal implements Marshal {
  private static final int[] LENGTHS = {3, 1, 37, 2, 5, 18, 4};

  private final List<Entrant> entrants;
  private long turn;

  public Rehearsal(List<Entrant> entrants) {
    this.entrants = entrants;
  }

  @Override
  public @Nullable Entrant next(long now) {
    int versions = entrants.size() - 1;
    return versions == 0 ? null : entrants.get(1 + (int) (++turn % versions));
  }

  @Override
  public long iterations(Entrant entrant, double work) {
    // Out of step with the turns, however many versions there are.
    return LENGTHS[(int) ((turn + turn / LENGTHS.length) % LENGTHS.length)];
  }

  /** Every other chunk runs in place, so that this way is rehearsed too. */
  @Override
  public boolean checks(Entrant entrant) {
    return !entrant.trust().isEarned() || entrant.chunks() % 2 == 1;
  }

  @Override
  public long checkedIterations(Entrant entrant, double work) {
    return iterations(entrant, work);
  }

  @Override
  public boolean isWorthwhile(double work) {
    return true;
  }

  @Override
  public void record(Entrant entrant, long elapsed, double work, long now) {
    entrant.record(elapsed, work, now);
  }

  @Override
  public void miss(Entrant entrant, Miss kind, long elapsed, long now) {
    entrant.miss(kind, elapsed, now);
  }
}
