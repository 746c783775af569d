package dev.afina.agent.race;

import dev.afina.agent.chunk.Miss;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** For {@code rehearse=true}: runs the versions in turn, so that a test suite covers them all. */
public final class RoundRobinPolicy implements SelectionPolicy {
  private static final int[] LENGTHS = {3, 1, 37, 2, 5, 18, 4};

  /** Checks are costly, so after this many rounds only one round in this many has them. */
  private static final int ROUNDS = 64;

  private static final int MOST_INCONCLUSIVE = 500;

  private final List<Candidate> candidates;
  private long turn;

  public RoundRobinPolicy(List<Candidate> candidates) {
    this.candidates = candidates;
  }

  @Override
  public @Nullable Candidate next(long now) {
    int versions = candidates.size() - 1;
    if (versions == 0) {
      return null;
    }
    Candidate candidate = candidates.get(1 + (int) (++turn % versions));
    boolean showsNothing =
        !candidate.verification().isTrusted()
            && candidate.misses(Miss.INCONCLUSIVE) > MOST_INCONCLUSIVE;
    return showsNothing && !isRoundOfChecks() ? null : candidate;
  }

  private boolean isRoundOfChecks() {
    long round = turn / (candidates.size() - 1);
    return round % (round < ROUNDS ? 2 : ROUNDS) == 1;
  }

  @Override
  public long iterations(Candidate candidate, double work) {
    // The length drifts against the turn, so that each version gets every length.
    return LENGTHS[(int) ((turn + turn / LENGTHS.length) % LENGTHS.length)];
  }

  /** The other chunks run in place, so that this path is tested too. */
  @Override
  public boolean checks(Candidate candidate) {
    return !candidate.verification().isTrusted() || isRoundOfChecks();
  }

  @Override
  public boolean isWorthwhile(double work) {
    return true;
  }
}
