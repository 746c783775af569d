package dev.afina.jit.tune;

import dev.afina.core.BadInput;
import dev.afina.core.Budget;
import dev.afina.core.compare.Comparison;
import dev.afina.core.trial.Outcome;
import dev.afina.jit.jvm.Launcher;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** Runs the original, and tells whether another run has done the same. */
final class Referee {
  /** Two runs may agree by chance in a field that varies, such as the second of a time stamp. */
  private static final int MOST_ORIGINALS = 6;

  /** What the JVM itself prints on stderr, which is otherwise not compared. */
  private static final Pattern JVM_MESSAGE =
      Pattern.compile(".*(VM warning|\\]\\[(warning|error)).*");

  private final Launcher launcher;
  private final Budget budget;
  private final Comparison comparison = new Comparison(false);
  private final List<Outcome> originals = new ArrayList<>();

  /** Makes the original's first run, by which an open budget is sized. */
  Referee(Launcher launcher, Budget budget) throws IOException {
    this.launcher = launcher;
    this.budget = budget;
    Outcome first = launcher.run(launcher.command(), budget.remaining());
    first.requireSound(budget);
    if (first.errors().contains("Exception in thread \"main\"") && !first.ending().succeeded()) {
      throw new BadInput(
          "program-died", "the program " + first.ending().phrase() + "\n" + first.errors());
    }
    budget.fitTo(first.seconds());
    originals.add(first);
  }

  double originalSeconds() {
    return originals.stream().mapToDouble(Outcome::seconds).average().orElseThrow();
  }

  /** Learns what varies from one run of the original to the next. */
  void learn(Outcome original) throws IOException {
    if (original.endings().equals(originals.getFirst().endings())) {
      comparison.learn(originals.getFirst(), original);
      originals.add(original);
    }
  }

  /** How many fields and kinds of line have been seen to vary, and are not compared. */
  int maskedCount() {
    return comparison.maskedCount();
  }

  /** How {@code run} differs from the original, even after one more run of that. */
  Optional<String> objection(Outcome run) throws IOException {
    boolean mayVary = run.endings().equals(originals.getFirst().endings());
    if (mayVary
        && difference(run).isPresent()
        && originals.size() < MOST_ORIGINALS
        && budget.remaining() > 2 * originalSeconds()) {
      learn(launcher.run(launcher.command(), budget.remaining()));
    }
    return difference(run);
  }

  Optional<String> difference(Outcome run) throws IOException {
    Outcome first = originals.getFirst();
    return comparison
        .difference(first, run)
        .or(() ->
            run.errors()
                .lines()
                .filter(JVM_MESSAGE.asMatchPredicate())
                .filter(message -> !first.errors().contains(message.replaceFirst("^\\[.*?]", "")))
                .findFirst()
                .map(message -> "the JVM says \"" + message + "\""));
  }
}
