package dev.afina.agent.race;

import dev.afina.agent.chunk.Miss;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Gives each version a chunk in turn, whatever its speed, so that a test suite meets them all. */
public final class Rehearsal implements Marshal {
  private static final int[] LENGTHS = {3, 1, 37, 2, 5, 18, 4};

  /** A check costs far more than a short chunk, so after these rounds one in so many has checks. */
  private static final int ROUNDS = 64;

  private static final int MOST_INCONCLUSIVE = 500;

  private final List<Entrant> entrants;
  private long turn;

  public Rehearsal(List<Entrant> entrants) {
    this.entrants = entrants;
  }

  @Override
  public @Nullable Entrant next(long now) {
    int versions = entrants.size() - 1;
    if (versions == 0) {
      return null;
    }
    Entrant entrant = entrants.get(1 + (int) (++turn % versions));
    boolean showsNothing =
        !entrant.trust().isEarned() && entrant.misses(Miss.INCONCLUSIVE) > MOST_INCONCLUSIVE;
    return showsNothing && !isRoundOfChecks() ? null : entrant;
  }

  private boolean isRoundOfChecks() {
    long round = turn / (entrants.size() - 1);
    return round % (round < ROUNDS ? 2 : ROUNDS) == 1;
  }

  @Override
  public long iterations(Entrant entrant, double work) {
    // Out of step with the turns, however many versions there are.
    return LENGTHS[(int) ((turn + turn / LENGTHS.length) % LENGTHS.length)];
  }

  /** Other chunks run in place, so that this way is rehearsed too. */
  @Override
  public boolean checks(Entrant entrant) {
    return !entrant.trust().isEarned() || isRoundOfChecks();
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
