package dev.afina.exec.profile;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/**
 * Where a trial has spent its time. The shares of its samples add up to 1.
 *
 * @param processes the most that were busy at once
 * @param threads the most that were busy in one process
 */
public record Profile(double seconds, int processes, int threads, List<Sample> samples) {
  /** Of a trial that was not sampled, or could not be. */
  public static final Profile NONE = new Profile(0, 1, 1, List.of());

  public Profile {
    samples = List.copyOf(samples);
  }

  /** Of runs that followed each other. It is {@link #NONE} if one of them is. */
  public static Profile ofAll(List<Profile> runs) {
    if (runs.isEmpty() || runs.contains(NONE)) {
      return NONE;
    }
    double seconds = runs.stream().mapToDouble(Profile::seconds).sum();
    List<Sample> samples = new ArrayList<>();
    for (Profile run : runs) {
      for (Sample each : run.samples) {
        samples.add(
            new Sample(each.category(), each.stack(), each.share() * run.seconds / seconds));
      }
    }
    return new Profile(
        seconds,
        runs.stream().mapToInt(Profile::processes).max().orElseThrow(),
        runs.stream().mapToInt(Profile::threads).max().orElseThrow(),
        Samples.merged(samples));
  }

  /** Whether any sample is known to lie in a line of {@code file}. */
  public boolean covers(Path file) {
    return shareOf(file, 1, Integer.MAX_VALUE) > 0;
  }

  /** The share of these lines, with all that they call. */
  public double shareOf(Path file, int firstLine, int lastLine) {
    String name = file.toString();
    return sum(sample ->
        sample.stack().stream()
            .anyMatch(frame ->
                frame.line() >= firstLine
                    && frame.line() <= lastLine
                    && frame.file().equals(name)));
  }

  public double shareOf(Category category) {
    return sum(sample -> sample.category() == category);
  }

  private double sum(Predicate<Sample> counts) {
    return samples.stream().filter(counts).mapToDouble(Sample::share).sum();
  }
}
