package dev.afina.frontend.fortran.read;

import dev.afina.frontend.fortran.flow.Structure;
import dev.afina.frontend.fortran.parse.Action;
import dev.afina.frontend.fortran.parse.Syntax;
import dev.afina.frontend.fortran.parse.Term;
import dev.afina.frontend.fortran.parse.TermParser;
import dev.afina.frontend.fortran.scan.Brackets;
import java.util.Optional;

/**
 * A {@code where}, an {@code elsewhere} or a {@code forall}.
 *
 * @param header with its parentheses; empty for a plain {@code elsewhere}
 * @param assignment what follows on the same line, unless it opens a construct
 */
record MaskedStatement(String keyword, String header, Optional<Action.Assignment> assignment) {
  static Optional<MaskedStatement> of(Syntax syntax) {
    if (!(syntax instanceof Action.Other other)
        || !other.keyword().matches("(else)?where|forall")) {
      return Optional.empty();
    }
    String text = other.reads().getFirst().spelled().replaceFirst("^0", "");
    int end = text.startsWith("(") ? Brackets.skip(text, 0) : 0;
    int sign = Brackets.find(text, "=", end);
    return Optional.of(
        new MaskedStatement(
            other.keyword(),
            text.substring(0, end),
            sign < 0
                ? Optional.empty()
                : Optional.of(
                    new Action.Assignment(
                        TermParser.parse(text.substring(end, sign)),
                        TermParser.parse(text.substring(sign + 1))))));
  }

  private boolean opensConstruct() {
    return assignment.isEmpty() && !keyword.equals("elsewhere");
  }

  Optional<Term> mask() {
    return Optional.of(header)
        .filter(text -> !text.isEmpty())
        .map(text -> TermParser.parse(text.substring(1, text.length() - 1)));
  }

  /** As {@link Structure#end}, which does not know these constructs. */
  static int end(Structure structure, int position) {
    int depth = 0;
    for (int at = position; at < structure.size(); at++) {
      Syntax syntax = structure.syntax(at);
      depth += of(syntax).filter(MaskedStatement::opensConstruct).isPresent() ? 1 : 0;
      depth -=
          syntax instanceof Action.Other other && other.keyword().matches("end (where|forall)")
              ? 1
              : 0;
      if (depth <= 0) {
        return structure.end(at);
      }
    }
    return structure.size() - 1;
  }
}
