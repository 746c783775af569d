package dev.afina.tuner;

import dev.afina.exec.runner.Program;
import java.io.IOException;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * One kind of change that may make a program faster. It only proposes candidates: the {@link
 * Driver} builds, runs, checks and confirms them.
 */
public interface Optimization {
  /** The order in which optimizations stack. */
  enum Stage {
    SOURCE,
    /**
     * With the training for PGO at its end, which a later change of source or flags would spoil.
     */
    COMPILE,
    POST_LINK,
    LAUNCH
  }

  /** By which {@code --only} and result.json know it. */
  String name();

  Stage stage();

  /** It is asked before anything is searched, so a missing tool is {@link BadInput} here. */
  boolean appliesTo(Program program) throws IOException;

  /**
   * Begins a search on top of {@link SearchContext#base}. If there is nothing to try, that is
   * {@link NoWinner}.
   */
  Search<?> open(SearchContext context) throws IOException;

  /** What result.json holds if no search could begin. */
  default Findings nothingFound() {
    return Findings.empty("candidates");
  }

  /** What it can use well, for a program that takes so long to run and to build. */
  default double usualSeconds(double runSeconds, double buildSeconds) {
    return 25 * runSeconds + 4 * buildSeconds;
  }

  /** Its part of a budget that is longer than that, beside the others'. */
  default double budgetWeight() {
    return 1;
  }

  /**
   * Found in the lines of standard error that no winner may add. The rest of it is not compared.
   */
  default Optional<Pattern> alarm() {
    return Optional.empty();
  }

  /** How its winners reach the user, if not as sources or as an executable. */
  default Optional<Delivery> delivery() {
    return Optional.empty();
  }
}
