package dev.afina.ir;

import java.util.List;
import java.util.OptionalInt;

/**
 * How the iterations of a loop may run.
 *
 * @param vector whether neighbouring iterations are independent, so may share a vector
 * @param privates the user's variables of which each iteration needs its own copy, inner counters
 *     included. What is declared inside the loop is private too, and is not listed.
 * @param lastPrivates further such variables, whose last copy is read after the loop
 * @param lanes how many iterations a vector should hold; empty leaves that to the compiler
 */
public record Execution(
    Threads threads,
    boolean vector,
    List<Variable> privates,
    List<Variable> lastPrivates,
    List<Reduction> reductions,
    OptionalInt lanes) {
  public static final Execution IN_ORDER = new Execution(Threads.NONE, false, List.of());

  public Execution {
    privates = List.copyOf(privates);
    lastPrivates = List.copyOf(lastPrivates);
    reductions = List.copyOf(reductions);
  }

  public Execution(
      Threads threads,
      boolean vector,
      List<Variable> privates,
      List<Variable> lastPrivates,
      List<Reduction> reductions) {
    this(threads, vector, privates, lastPrivates, reductions, OptionalInt.empty());
  }

  public Execution(Threads threads, boolean vector, List<Variable> privates) {
    this(threads, vector, privates, List.of(), List.of());
  }

  /** In vectors of just so many iterations. For Intel's AVX-512, gcc would choose half as many. */
  public static Execution inLanes(int lanes, List<Variable> privates) {
    return new Execution(Threads.NONE, true, privates, List.of(), List.of(), OptionalInt.of(lanes));
  }

  /** How iterations are shared among threads. */
  public enum Threads {
    NONE,
    /** In equal runs, for iterations of equal cost. */
    STATIC,
    /** One at a time, for iterations whose cost differs. */
    DYNAMIC,
    /** As the author's own OpenMP directive says, which a writer finds by the loop's origin. */
    DIRECTIVE,
    /** In any order, as in the author's {@code do concurrent}. */
    CONCURRENT
  }

  /** A scalar into which the iterations gather values. */
  public record Reduction(Operator operator, Variable variable) {}
}
