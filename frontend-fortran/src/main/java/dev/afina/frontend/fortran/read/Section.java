package dev.afina.frontend.fortran.read;

import dev.afina.frontend.fortran.parse.Term;
import dev.afina.frontend.fortran.parse.TermParser;
import dev.afina.frontend.fortran.scan.Brackets;
import dev.afina.frontend.fortran.scope.Constants;
import dev.afina.frontend.fortran.scope.Designator;
import dev.afina.frontend.fortran.scope.Symbol;
import dev.afina.ir.MissedReason;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Supplier;

/** A whole array or a section of one, with the bounds that its text leaves out filled in. */
final class Section {
  private static final Term ONE = new Term.Constant("1", "");

  private final Designator designator;
  private final Term whole;
  private final NestScope nestScope;
  private final List<Triplet> triplets = new ArrayList<>();

  /** One dimension. Only the section that a loop runs over needs its last subscript. */
  record Triplet(Term first, Supplier<Term> last, Term step) {}

  Section(Designator designator, Term whole, NestScope nestScope) {
    this.designator = designator;
    this.whole = whole;
    this.nestScope = nestScope;
    for (int part = 0; part < designator.parts().size(); part++) {
      List<Term> subscripts = subscripts(part);
      for (int dimension = 0; dimension < subscripts.size(); dimension++) {
        if (subscripts.get(dimension) instanceof Term.Range(String text)) {
          triplets.add(triplet(text, new Dimension(part, dimension)));
        }
      }
    }
  }

  List<Triplet> triplets() {
    return triplets;
  }

  /** The element that has {@code indices} in place of the triplets. */
  Term element(List<Term> indices) {
    List<Term> unused = new ArrayList<>(indices);
    Term element = name(0);
    for (int part = 0; part < designator.parts().size(); part++) {
      if (part > 0) {
        element = new Term.Component(element, designator.parts().get(part).written());
      }
      List<Term> subscripts = new ArrayList<>(subscripts(part));
      subscripts.replaceAll(index -> index instanceof Term.Range ? unused.removeFirst() : index);
      element = subscripts.isEmpty() ? element : new Term.Applied(element, subscripts);
    }
    return element;
  }

  private List<Term> subscripts(int part) {
    Designator.Part written = designator.parts().get(part);
    return written.subscripts().isEmpty()
        ? Collections.nCopies(written.symbol().rank(), new Term.Range(":"))
        : written.subscripts();
  }

  /** The designator up to the name of {@code part}. All earlier parts must be scalars. */
  private Term name(int part) {
    String own = designator.parts().get(part).written();
    if (part > 0 && !subscripts(part - 1).isEmpty()) {
      throw nestScope.refuse(MissedReason.ARRAY_OPERATION, whole.spelled());
    }
    return part == 0 ? new Term.Name(own) : new Term.Component(name(part - 1), own);
  }

  private Triplet triplet(String text, Dimension dimension) {
    List<Optional<Term>> given =
        Brackets.split(text, ":").stream()
            .map(piece -> Optional.of(piece).filter(_ -> !piece.isEmpty()).map(TermParser::parse))
            .toList();
    Optional<Term> first = given.get(0);
    Optional<Term> last = given.get(1);
    Term step = given.size() > 2 ? given.get(2).orElse(ONE) : ONE;
    if ((first.isEmpty() || last.isEmpty()) && !isPositive(step)) {
      throw nestScope.refuse(MissedReason.ARRAY_OPERATION, whole.spelled());
    }
    return new Triplet(first.orElseGet(dimension::lower), () -> dimension.last(first, last), step);
  }

  private boolean isPositive(Term term) {
    return term instanceof Term.Constant
        && Constants.valueOf(term, nestScope.scope()).orElse(0L) > 0;
  }

  /** One dimension of the array that a part of the designator names. */
  private final class Dimension {
    private final int part;
    private final int index;
    private final Symbol array;

    Dimension(int part, int index) {
      this.part = part;
      this.index = index;
      this.array = designator.parts().get(part).symbol();
    }

    Term lower() {
      return array.lowerBound(index, nestScope.scope()).orElseGet(() -> inquiry("lbound"));
    }

    Term last(Optional<Term> first, Optional<Term> last) {
      Optional<Term> lower = array.lowerBound(index, nestScope.scope());
      if (lower.isPresent()) {
        return last.or(() -> array.upperBound(index, nestScope.scope()))
            .orElseGet(() -> endFrom(lower.get()));
      }
      // An empty array's lbound and ubound are always 1 and 0. That must not add iterations.
      if (last.isPresent()) {
        return first.isPresent() ? last.get() : call("min", last.get(), inquiry("ubound"));
      }
      return first.isEmpty() || isPositive(first.get())
          ? inquiry("ubound")
          : call("min", endFrom(first.get()), inquiry("ubound"));
    }

    /** Where the dimension would end if it started at {@code first}. */
    private Term endFrom(Term first) {
      return first.equals(ONE)
          ? inquiry("size")
          : new Term.Infix("-", new Term.Infix("+", first, inquiry("size")), ONE);
    }

    /** Asks with kind=8, since an extent need not fit a default integer. */
    private Term inquiry(String function) {
      return call(
          function,
          name(part),
          new Term.Constant(Integer.toString(index + 1), ""),
          new Term.Keyword(cased("kind"), new Term.Constant("8", "")));
    }

    private Term call(String function, Term... arguments) {
      if (nestScope.shadowed().hides(function, nestScope.scope())) {
        throw nestScope.refuse(MissedReason.HIDDEN_INQUIRY, whole.spelled(), function);
      }
      return new Term.Applied(new Term.Name(cased(function)), List.of(arguments));
    }

    private String cased(String word) {
      String written = designator.parts().getFirst().written();
      return written.equals(written.toUpperCase(Locale.ROOT))
          ? word.toUpperCase(Locale.ROOT)
          : word;
    }
  }
}
