package dev.afina.tuner.compare;

import dev.afina.exec.BadInput;
import dev.afina.exec.Budget;
import dev.afina.exec.Progress;
import dev.afina.exec.trial.Executor;
import dev.afina.exec.trial.Outcome;
import dev.afina.exec.trial.Trial;
import dev.afina.tuner.race.Confirmation;
import dev.afina.tuner.race.Speedup;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** Runs a command that the user gave, and tells whether another run has done the same. */
public final class Referee {
  /** Two runs may agree by chance in a field that varies, such as the second of a time stamp. */
  private static final int MOST_ORIGINALS = 6;

  private final Executor executor;
  private final Trial original;
  private final Pattern alarm;
  private final Budget budget;
  private final Comparison comparison = new Comparison(false);
  private final List<Outcome> originals = new ArrayList<>();

  /**
   * Makes the original's first run, by which an open budget is sized.
   *
   * @param alarm found in the lines of stderr that count; the rest of it is not compared
   */
  public Referee(Executor executor, Trial original, Pattern alarm, Budget budget, Progress progress)
      throws IOException {
    this.executor = executor;
    this.original = original;
    this.alarm = alarm;
    this.budget = budget;
    Outcome first = executor.run(original.within(budget.remaining()));
    first.requireSound(budget);
    if (!first.ending().succeeded()) {
      String failure = ("the program " + first.ending().phrase() + "\n" + first.errors()).strip();
      if (first.outputs().stream()
          .allMatch(output -> Path.of(output.file()).toFile().length() == 0)) {
        throw new BadInput("program-died", failure);
      }
      progress.note("going on, though " + failure);
    }
    budget.fitTo(first.seconds());
    originals.add(first);
  }

  public Outcome first() {
    return originals.getFirst();
  }

  public double originalSeconds() {
    return originals.stream().mapToDouble(Outcome::seconds).average().orElseThrow();
  }

  /** Learns what varies from one run of the original to the next. */
  public void learn(Outcome run) throws IOException {
    if (run.endings().equals(first().endings())) {
      comparison.learn(first(), run);
      originals.add(run);
    }
  }

  /** How {@code run} differs from the original, even after one more run of that. */
  public Optional<String> objection(Outcome run) throws IOException {
    boolean mayVary = run.endings().equals(first().endings());
    if (mayVary
        && difference(run).isPresent()
        && originals.size() < MOST_ORIGINALS
        && budget.remaining() > 2 * originalSeconds()) {
      learn(executor.run(original.within(budget.remaining())));
    }
    return difference(run);
  }

  /** Why the fresh {@code runs} do not confirm the {@code winner}, if they do not. */
  public Optional<String> objection(Confirmation runs, String winner) throws IOException {
    for (Outcome run : runs.original()) {
      learn(run);
    }
    boolean gained = runs.speedup().filter(Speedup::showsGain).isPresent();
    return difference(runs.candidate())
        .map(found -> "with " + winner + ", " + found)
        .or(() -> gained ? Optional.empty() : Optional.of("fresh runs did not confirm " + winner));
  }

  /** The first difference in any of the {@code runs}. */
  public Optional<String> difference(List<Outcome> runs) throws IOException {
    Optional<String> found = Optional.empty();
    for (Outcome run : runs) {
      found = found.isPresent() ? found : difference(run);
    }
    return found;
  }

  private Optional<String> difference(Outcome run) throws IOException {
    return comparison
        .difference(first(), run)
        .or(() ->
            run.errors()
                .lines()
                .filter(alarm.asPredicate())
                // A logged line begins with its time.
                .filter(message -> !first().errors().contains(message.replaceFirst("^\\[.*?]", "")))
                .findFirst()
                .map(message -> "it says \"" + message + "\""));
  }

  /** What so many runs without a difference have shown. */
  public String verification(int runs) {
    String same = "the same output and exit status in %d runs".formatted(runs);
    return comparison.maskedCount() == 0
        ? same
        : same + ", but for what varies between runs of the original";
  }
}
