package dev.afina.frontend.fortran.parse;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** An executable statement, including those that open and close constructs. */
public sealed interface Action extends Syntax {
  /** The terms that it evaluates. */
  default List<Term> reads() {
    return List.of();
  }

  /** The labels that it may jump to. */
  default List<Integer> jumps() {
    return List.of();
  }

  /** {@code target = value}, or the definition of a statement function. */
  record Assignment(Term target, Term value) implements Action {
    @Override
    public List<Term> reads() {
      return target instanceof Term.Name ? List.of(value) : List.of(target, value);
    }
  }

  /**
   * {@code do} of any kind.
   *
   * @param terminal the label of its last statement, or 0
   * @param counter empty unless the loop is counted
   * @param control the first value, the limit and perhaps the step; else all that follows "do"
   */
  record Do(String name, int terminal, String counter, List<Term> control, boolean concurrent)
      implements Action {
    @Override
    public List<Term> reads() {
      return control;
    }
  }

  /** A construct other than a loop. */
  enum Construct {
    IF,
    SELECT_CASE,
    /** {@code select type} or {@code select rank}. */
    SELECT_TYPE,
    ASSOCIATE,
    BLOCK
  }

  /**
   * The first statement of a construct.
   *
   * @param reads its condition or its selectors
   * @param aliases the name of each selector, where the construct gives names
   */
  record Open(Construct construct, String name, List<Term> reads, List<String> aliases)
      implements Action {}

  /**
   * {@code else if}, {@code else}, {@code case} or a type guard.
   *
   * @param reads empty for the default branch
   */
  record Branch(List<Term> reads, Optional<TypeSpec> guard) implements Action {}

  /** The end of a construct. */
  record Close(boolean ofLoop) implements Action {}

  /** {@code if} without {@code then}. */
  record Guarded(Term condition, Action action) implements Action {
    @Override
    public List<Term> reads() {
      return Stream.concat(Stream.of(condition), action.reads().stream()).toList();
    }

    @Override
    public List<Integer> jumps() {
      return action.jumps();
    }
  }

  /** {@code continue}. */
  record Continue() implements Action {}

  /** {@code cycle}. */
  record Cycle(String name) implements Action {}

  /** {@code exit}. */
  record Exit(String name) implements Action {}

  /** The plain {@code go to}. */
  record GoTo(int label) implements Action {
    @Override
    public List<Integer> jumps() {
      return List.of(label);
    }
  }

  /** A directive, or a line that only some builds compile. */
  record Directive() implements Action {}

  /** Any other statement, of which only the names and labels are known. */
  record Other(String keyword, List<Term> reads, List<Integer> jumps, boolean fallsThrough)
      implements Action {
    /** The jump target of an assigned {@code go to}, which may be any label. */
    public static final int ANY_LABEL = -1;
  }
}
