package dev.afina.tuner.race;

/**
 * How many runs a confirmation makes. It is fixed before the first of them: stopping as soon as the
 * interval looks good would call too many equal programs faster.
 *
 * @param count how often the original runs
 * @param repeats how often the candidate runs beside each run of the original
 */
public record Rounds(int count, int repeats) {
  private static final int MOST = 30;

  /** Runs that are this cheap are worth making only to narrow the interval. */
  private static final double CHEAP_SECONDS = 7;

  /** The fewest runs that give a usable interval. */
  public static final Rounds FEWEST = new Rounds(1, 3);

  /** Enough to show the expected gain through the usual noise, or what fits the time available. */
  public static Rounds fitting(double originalSeconds, double candidateSeconds, double available) {
    double gain = originalSeconds / candidateSeconds;
    int needed = gain >= 3 ? 2 : gain >= 2 ? 3 : gain >= 1.4 ? 4 : gain >= 1.2 ? 6 : 10;
    int cheap = (int) Math.min(MOST, CHEAP_SECONDS / (originalSeconds + candidateSeconds));
    for (int count = Math.max(needed, cheap); count >= 2; count--) {
      for (int repeats = gain >= 2 || count == 2 ? 2 : 1; repeats >= 1; repeats--) {
        Rounds rounds = new Rounds(count, repeats);
        if (rounds.seconds(originalSeconds, candidateSeconds) <= available) {
          return rounds;
        }
      }
    }
    return FEWEST;
  }

  public double seconds(double originalSeconds, double candidateSeconds) {
    return count * (originalSeconds + repeats * candidateSeconds);
  }
}
