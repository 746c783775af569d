package dev.afina.tuner.race;

/**
 * How many runs a confirmation makes. It is fixed before the first of them: stopping as soon as the
 * interval looks good would call too many equal programs faster.
 *
 * @param count how often the original runs
 * @param repeats how often the candidate runs beside each run of the original
 */
public record Rounds(int count, int repeats) {
  private static final int MOST_CHEAP = 30;
  private static final int MOST_NEEDED = 60;
  private static final double LEAST_GAIN = 0.01;

  /** Two for the interval, and the rest for bad luck. */
  private static final double DEVIATIONS = 4;

  /** Runs that are this cheap are worth making only to narrow the interval. */
  private static final double CHEAP_SECONDS = 7;

  /** The fewest runs that give a usable interval. */
  public static final Rounds FEWEST = new Rounds(1, 3);

  /** The standard deviation of the logarithm of a run's time, on a quiet machine. */
  public static final double USUAL_NOISE = 0.03;

  /**
   * Enough to show the expected gain through the {@code noise}, or what fits the time available.
   */
  public static Rounds fitting(
      double originalSeconds, double candidateSeconds, double noise, double available) {
    double gain = originalSeconds / candidateSeconds;
    // The search has picked its leader partly for luck, so only half of its gain is counted on.
    double signal = Math.max(LEAST_GAIN, Math.log(gain) / 2);
    int needed =
        Math.clamp(
            (long) (2 * Math.pow(DEVIATIONS * noise / signal, 2)),
            gain >= 3 ? 2 : gain >= 2 ? 3 : gain >= 1.4 ? 4 : 6,
            MOST_NEEDED);
    int cheap = (int) Math.min(MOST_CHEAP, CHEAP_SECONDS / (originalSeconds + candidateSeconds));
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
