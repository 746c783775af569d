package dev.afina.frontend.fortran.read;

import dev.afina.frontend.fortran.parse.Term;
import dev.afina.frontend.fortran.parse.TermParser;
import dev.afina.frontend.fortran.scan.Brackets;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * How the subscripts of a dummy argument, an associate name or a callee's local array lead to the
 * elements of an array of the nest. All its terms are valid where the nest stands.
 *
 * @param element gives the nest's element or section, for subscripts in the nest's own numbering
 */
record ArrayBinding(List<Dimension> dimensions, Function<List<Term>, Term> element) {
  static final Term ONE = new Term.Constant("1", "");

  /**
   * One dimension.
   *
   * @param lower its own lower bound
   * @param first the subscript in the nest's array that this stands for
   * @param last the same for its upper bound
   */
  record Dimension(Term lower, Term first, Supplier<Term> last) {
    Term subscript(Term own) {
      return shifted(own, lower, first);
    }

    Term extent() {
      return shifted(last.get(), first, ONE);
    }
  }

  /** {@code value - from + to}. */
  static Term shifted(Term value, Term from, Term to) {
    if (from.equals(to)) {
      return value;
    }
    if (value.equals(from)) {
      return to;
    }
    OptionalLong start = numberOf(from);
    OptionalLong end = numberOf(to);
    if (start.isEmpty() || end.isEmpty()) {
      return new Term.Infix("+", new Term.Infix("-", operand(value), operand(from)), operand(to));
    }
    long distance = end.getAsLong() - start.getAsLong();
    OptionalLong number = numberOf(value);
    return number.isPresent() && number.getAsLong() + distance >= 0
        ? number(number.getAsLong() + distance)
        : new Term.Infix(distance < 0 ? "-" : "+", value, number(Math.abs(distance)));
  }

  static Term number(long value) {
    return new Term.Constant(Long.toString(value), "");
  }

  private static OptionalLong numberOf(Term term) {
    return term.spelled().matches("-?\\d{1,8}")
        ? OptionalLong.of(Long.parseLong(term.spelled()))
        : OptionalLong.empty();
  }

  /** {@code term} in a form that no operator beside it can take apart. */
  static Term operand(Term term) {
    return term instanceof Term.Infix || term instanceof Term.Prefix ? new Term.Group(term) : term;
  }

  /** The parts of a subscript with colons. */
  static List<Optional<Term>> partsOf(String range) {
    return Brackets.split(range, ":").stream()
        .map(piece -> Optional.of(piece).filter(_ -> !piece.isEmpty()).map(TermParser::parse))
        .toList();
  }

  static Term range(List<Optional<Term>> parts) {
    return new Term.Range(
        parts.stream()
            .map(part -> part.map(Term::spelled).orElse("").replace(" ", ""))
            .collect(Collectors.joining(":")));
  }

  Term whole() {
    return at(Collections.nCopies(dimensions.size(), new Term.Range(":")));
  }

  Term at(List<Term> subscripts) {
    return element.apply(
        IntStream.range(0, dimensions.size())
            .mapToObj(at -> subscript(subscripts.get(at), dimensions.get(at)))
            .toList());
  }

  private static Term subscript(Term own, Dimension dimension) {
    if (!(own instanceof Term.Range(String text))) {
      return dimension.subscript(own);
    }
    List<Optional<Term>> parts = new ArrayList<>(partsOf(text));
    parts.set(0, Optional.of(parts.get(0).map(dimension::subscript).orElse(dimension.first())));
    parts.set(1, Optional.of(parts.get(1).map(dimension::subscript).orElseGet(dimension.last())));
    return range(parts);
  }

  /** The {@code size} of one dimension, from 0. */
  Term size(int index) {
    Term extent = new Term.Applied(new Term.Name("int"), List.of(dimensions.get(index).extent()));
    return new Term.Applied(new Term.Name("max"), List.of(extent, number(0)));
  }
}
