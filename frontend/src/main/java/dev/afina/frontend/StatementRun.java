package dev.afina.frontend;

import dev.afina.ir.Origin;
import java.util.List;
import java.util.OptionalInt;

/**
 * The statements of one block, of which any stretch can be read as a region: a nest that has the
 * bodies of the procedures that it calls in their place, and that may declare arrays.
 */
public interface StatementRun {
  /** What a statement is, as far as a region cares. */
  enum Kind {
    LOOP,
    CALL,
    /** A choice that has loops in it. */
    BRANCH,
    OTHER
  }

  /** One statement, with all that it contains. */
  record Member(Kind kind, Origin origin, int lastLine) {}

  List<Member> members();

  /**
   * The region of the members from {@code first} up to {@code end}. It lists no inner sites.
   *
   * @param samples keep it from taking a branch that ran for one of the {@link UntakenBranches}
   * @throws dev.afina.ir.Refusal if they have no faithful translation
   */
  Site.Read read(int first, int end, SampledLines samples);

  /**
   * If the member at {@code first} allocates a scratch array, where the shortest region ends that
   * begins there. No later member names what that region declares.
   */
  default OptionalInt scratchEnd(int first) {
    return OptionalInt.empty();
  }

  default Site.Read read(int first, int end) {
    return read(first, end, SampledLines.NONE);
  }
}
