package dev.afina.frontend.fortran.parse;

import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** The syntax tree of an expression, before its names are resolved. */
public sealed interface Term {
  /** The term as the author spelled it, with standard spacing. */
  default String spelled() {
    return switch (this) {
      case Name(String text) -> text;
      case Constant(String digits, String kind) -> kind.isEmpty() ? digits : digits + "_" + kind;
      case Opaque(String text) -> text;
      case Applied(Term base, List<Term> arguments) ->
          arguments.stream()
              .map(Term::spelled)
              .collect(Collectors.joining(", ", base.spelled() + "(", ")"));
      case Component(Term base, String name) -> base.spelled() + "%" + name;
      case Keyword(String name, Term value) -> name + "=" + value.spelled();
      case Range(String text) -> text;
      case Prefix(String operator, Term operand) -> operator + operand.spelled();
      case Infix(String operator, Term left, Term right) ->
          left.spelled() + " " + operator + " " + right.spelled();
      case Group(Term inner) -> "(" + inner.spelled() + ")";
      case Pair(Term real, Term imaginary) ->
          "(" + real.spelled() + ", " + imaginary.spelled() + ")";
    };
  }

  /** In lower case, the names of all that the term may read. */
  default Set<String> names() {
    return Names.readBy(spelled().replace(" ", ""));
  }

  /** A variable, a named constant or a procedure. */
  record Name(String text) implements Term {}

  /**
   * A number, {@code .true.} or {@code .false.}.
   *
   * @param kind what follows its underscore, or nothing
   */
  record Constant(String digits, String kind) implements Term {}

  /** Subscripts or a call. */
  record Applied(Term base, List<Term> arguments) implements Term {}

  /** {@code base%name}. */
  record Component(Term base, String name) implements Term {}

  /** An argument {@code name=value}. */
  record Keyword(String name, Term value) implements Term {}

  /** A subscript with a colon. */
  record Range(String text) implements Term {}

  /** An operator, in lower case, before its operand. */
  record Prefix(String operator, Term operand) implements Term {}

  /** An operator, in lower case, between its operands. */
  record Infix(String operator, Term left, Term right) implements Term {}

  /** Parentheses. */
  record Group(Term inner) implements Term {}

  /** A complex constant. */
  record Pair(Term real, Term imaginary) implements Term {}

  /** Characters, an array constructor, or anything else that no nest can hold. */
  record Opaque(String text) implements Term {}
}
