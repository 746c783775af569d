package dev.afina.refactor;

import dev.afina.ir.Objection;

/** Why a refactoring is refused. */
enum Obstacle implements Objection {
  BREAKS_DEPENDENCE("%s would change the result: %s"),
  NEEDS_GUARD("this is safe only for some values of the bounds"),
  TOO_COMPLEX("the analysis of this loop did not finish in %d s"),
  SOLVER_FAILED("isl could not analyse this loop (%s)"),
  NOT_COUNTED("the counter %s is not an integer that moves steadily towards its limit"),
  COUNTER_ASSIGNED("the counter %s may be changed inside its loop"),
  COUNTER_ESCAPES("the counter %s is also used outside its loop, within the nest"),
  COUNTER_READ_LATER("%s is read after the nest, and its last value cannot be restored"),
  BOUNDS_CHANGE("the bounds or the step of the loop on %s use %s, which the nest may change"),
  BOUNDS_NOT_LINEAR(
      "the bounds of the loop on %s depend on an outer counter, and their extremes cannot be"
          + " worked out"),
  STEP_TOO_LARGE("%d steps of the loop on %s do not fit its counter"),
  HIDDEN_USE("%s is used where no other expression can take its place, as in the body of a macro"),
  HAS_DIRECTIVE("the directive on the loop on %s would no longer mean the same; remove it first"),
  CANNOT_COPY("this cannot be copied, because it holds a label or declares a static variable"),
  JUMPS("this may jump out of the iteration, which copies of it could not do in the same way"),
  SHADOWS("%s is declared here and also elsewhere; rename one of them first"),
  SHARED_DECLARATION("%s is set here for the loop inside, so the two cannot be parted"),
  NO_INNER_LOOP("no loop stands directly inside the loop on %s"),
  NO_SUCH_LOOPS("%s are not the counters of loops that stand directly in one another here"),
  SAME_ORDER("the loops are in that order already"),
  NOTHING_TO_JAM("no loop inside the loop on %s can be shared by its iterations; try unroll"),
  TOO_MANY_FACTORS("there are %d factors, but only %d loops here can be jammed"),
  TOO_MANY_COPIES("that would make %d copies of the body, and the limit is %d"),
  UNKNOWN_COUNT("the number of iterations is not a constant"),
  NO_ITERATION("this loop has no iteration"),
  UNLIKE_LOOPS("the two loops differ in their %s"),
  ONE_STATEMENT("the loop holds only one statement"),
  INSEPARABLE("no statement can be parted from the others: %s"),
  NOTHING_INVARIANT("no computation that runs in every iteration is the same in all of them"),
  NO_INVARIANT_CONDITION(
      "no `if` here has a condition on numbers or truth values that is the same in every iteration,"
          + " and safe to test first"),
  NO_REUSED_ELEMENT("no element is used again while no other access may touch it"),
  NARROW_COUNTER("OpenMP counts iterations in the type of %s, which may be too narrow; widen it"),
  COUNTER_PER_THREAD("each thread would have its own %s, whose value is used outside its loop"),
  THREADS_NOT_ALLOWED("threads cannot start here: the code is pure, or runs on threads already");

  private final String template;

  Obstacle(String template) {
    this.template = template;
  }

  @Override
  public String template() {
    return template;
  }
}
