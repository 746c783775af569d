package dev.afina.refactor;

import dev.afina.ir.Nest;
import dev.afina.ir.Replacement;

/** A refactoring that needs only the loop's own nest. */
public sealed interface NestRefactoring extends Refactoring
    permits UnrollAndJam,
        Unroll,
        UnrollFully,
        Interchange,
        Fuse,
        Fission,
        Tile,
        Reverse,
        Skew,
        Hoist,
        Unswitch,
        ScalarReplace,
        Contract,
        Parallelize {
  /** Whether it works on a loop together with the one that follows it. */
  default boolean takesNextLoop() {
    return false;
  }

  /** The nest in the form that {@link #applyTo} works on. */
  default Nest prepare(Nest nest) {
    return nest;
  }

  /** An equivalent nest with fewer dependences through scalars, to try after a refusal. */
  default Nest removeScalarDependences(Analysis analysis) {
    return analysis.nest();
  }

  /**
   * The code to put in place of the nest, if {@code analysis} is right about what overlaps. {@link
   * RefactoringDriver#apply} calls this, and adds the test that may be needed for that.
   *
   * @throws dev.afina.ir.Refusal if it would change a result, or does not fit this loop
   */
  Replacement applyTo(Analysis analysis);
}
