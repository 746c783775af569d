package dev.afina.exec.profile;

import java.nio.file.Path;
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
