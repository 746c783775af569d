package dev.afina.loops.search;

/** Predicts the time of a build from the size of the versions in it. */
final class CompileCost {
  /** Until a build has shown better. */
  private static final double USUAL_SECONDS_PER_CHARACTER = 6e-5;

  /** Of any build, the most that is put down to the rest of the program. */
  private static final double MOST_FIXED_SHARE = 0.7;

  /** One build may move the estimate by this factor. */
  private static final double MOST_CHANGE = 3;

  /** A compiler's time grows faster than a procedure does, so builds grow in small steps. */
  private static final double MOST_GROWTH = 1.1;

  /** Up to this time, a build is too small to say how a larger one would fare. */
  private static final double SMALL_BUILD_SECONDS = 8;

  private double fixedSeconds;
  private int largestSize;
  private double secondsPerCharacter = USUAL_SECONDS_PER_CHARACTER;

  /** A build without any version is first taken to last {@code fixedSeconds}. */
  CompileCost(double fixedSeconds) {
    this.fixedSeconds = fixedSeconds;
  }

  /** What a build takes without any version. */
  double fixedSeconds() {
    return fixedSeconds;
  }

  /** What so many characters add to that. */
  double secondsFor(double codeSize) {
    return codeSize * secondsPerCharacter;
  }

  double codeSizeFor(double seconds) {
    double size = seconds / secondsPerCharacter;
    return largestSize == 0
        ? size
        : Math.min(
            size, Math.max(MOST_GROWTH * largestSize, SMALL_BUILD_SECONDS / secondsPerCharacter));
  }

  void note(int codeSize, double seconds) {
    largestSize = Math.max(largestSize, codeSize);
    fixedSeconds = Math.min(fixedSeconds, MOST_FIXED_SHARE * seconds);
    secondsPerCharacter =
        Math.clamp(
            (seconds - fixedSeconds) / Math.max(1, codeSize),
            secondsPerCharacter / MOST_CHANGE,
            secondsPerCharacter * MOST_CHANGE);
  }
}
