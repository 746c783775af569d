package dev.afina.frontend.fortran.read;

import dev.afina.frontend.fortran.parse.Attribute;
import dev.afina.frontend.fortran.parse.Names;
import dev.afina.frontend.fortran.parse.Term;
import dev.afina.frontend.fortran.parse.TermParser;
import dev.afina.frontend.fortran.parse.TypeSpec;
import dev.afina.frontend.fortran.parse.TypeSpec.Family;
import dev.afina.frontend.fortran.scope.Constants;
import dev.afina.frontend.fortran.scope.DeclaredType;
import dev.afina.frontend.fortran.scope.Designator;
import dev.afina.frontend.fortran.scope.Symbol;
import dev.afina.ir.Expr;
import dev.afina.ir.MissedReason;
import dev.afina.ir.Node;
import dev.afina.ir.Operator;
import dev.afina.ir.Refusal;
import dev.afina.ir.Type;
import dev.afina.ir.Variable;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Translates the terms of a nest to typed IR expressions. */
final class ExpressionReader {
  private static final Set<String> EQUALITY = Set.of("==", ".eq.", "/=", ".ne.");
  private static final Map<String, Operator> ARITHMETIC =
      Map.of(
          "+",
          Operator.ADD,
          "-",
          Operator.SUBTRACT,
          "*",
          Operator.MULTIPLY,
          "/",
          Operator.DIVIDE,
          "**",
          Operator.POWER);
  private static final Map<String, Operator> LOGIC =
      Map.of(
          ".and.",
          Operator.AND,
          ".or.",
          Operator.OR,
          ".eqv.",
          Operator.EQUIVALENT,
          ".neqv.",
          Operator.NOT_EQUIVALENT,
          ".xor.",
          Operator.NOT_EQUIVALENT);

  private final NestScope nestScope;
  private final Map<String, Expr> dummies;
  private final int inlined;

  ExpressionReader(NestScope nestScope) {
    this(nestScope, Map.of(), 0);
  }

  private ExpressionReader(NestScope nestScope, Map<String, Expr> dummies, int inlined) {
    this.nestScope = nestScope;
    this.dummies = dummies;
    this.inlined = inlined;
  }

  /** A reader for the body of a statement function whose dummy arguments have these values. */
  ExpressionReader within(Map<String, Expr> arguments) {
    return new ExpressionReader(nestScope, arguments, inlined + 1);
  }

  /** A reader that replaces the names in {@code values} with those values. */
  ExpressionReader knowing(Map<String, Expr> values) {
    return new ExpressionReader(nestScope, values, inlined);
  }

  /** How many statement functions deep this reader is. */
  int inlined() {
    return inlined;
  }

  Expr read(Term term) {
    return switch (term) {
      case Term.Name(String name) -> named(name);
      case Term.Constant constant -> constant(constant);
      case Term.Applied(Term.Name(String name), List<Term> arguments)
          when nestScope.requireKnown(name).rank() == 0 ->
          new CallReader(nestScope, this).read(name, arguments);
      case Term.Applied _, Term.Component _ ->
          ComplexParts.valueOf(term, nestScope).map(this::read).orElseGet(() -> access(term));
      case Term.Group(Term inner) -> new Expr.Parenthesized(read(inner));
      case Term.Prefix prefix -> prefix(prefix);
      case Term.Infix infix -> characterTest(infix).orElseGet(() -> infix(infix));
      case Term.Pair pair -> complex(pair);
      case Term.Range _ -> throw nestScope.refuse(MissedReason.ARRAY_OPERATION, term.spelled());
      case Term.Keyword _, Term.Opaque _ -> throw unsupported(term);
    };
  }

  /** An assignment to a scalar or to one element. */
  Node.Assign assignment(Term target, Term value) {
    Expr.Access written = access(target);
    Designator designator = Objects.requireNonNull(nestScope.designators().get(written.variable()));
    if (designator.last().rank() == 0 && designator.last().has(Attribute.ALLOCATABLE)) {
      throw nestScope.refuse(MissedReason.REALLOCATION, designator.last().name());
    }
    if (Overlaps.goesThroughArrayOfPointers(designator)) {
      throw nestScope.refuse(MissedReason.ARRAY_OF_POINTERS, designator.last().name());
    }
    Expr stored = read(value);
    if ((written.type().kind() == Type.Kind.BOOLEAN)
        != (stored.type().kind() == Type.Kind.BOOLEAN)) {
      throw nestScope.refuse(
          MissedReason.UNSUPPORTED_STATEMENT, "an assignment between a number and a truth value");
    }
    return new Node.Assign(written, Optional.empty(), stored, nestScope.position().origin());
  }

  Expr condition(Term term) {
    return checked(term, type -> type.kind() == Type.Kind.BOOLEAN);
  }

  private Expr number(Term term) {
    return checked(term, type -> type.kind() != Type.Kind.BOOLEAN);
  }

  private Expr checked(Term term, Predicate<Type> fits) {
    Expr value = read(term);
    if (!fits.test(value.type())) {
      throw unsupported(term);
    }
    return value;
  }

  private Expr named(String name) {
    Long macro = nestScope.scope().file().macros().integers().get(name);
    if (macro != null) {
      Type type = nestScope.types().plain(Family.INTEGER);
      return Expr.Access.of(
          nestScope
              .variables()
              .fixed(name, name, type, Variable.Home.CONSTANT, Optional.of(macro)));
    }
    Expr argument = dummies.get(Names.key(name));
    if (argument != null) {
      return argument;
    }
    Expr.Access plain = access(new Term.Name(name));
    return restored(name)
        .map(alias -> Expr.Access.of(nestScope.variables().alias(plain.variable(), alias)))
        .orElse(plain);
  }

  private Optional<String> restored(String meaning) {
    return inlined == 0 ? nestScope.macroRestorer().restore(meaning) : Optional.empty();
  }

  Expr.Access access(Term term) {
    Designator designator = Designator.of(term, nestScope.scope()).orElseThrow(() -> unknown(term));
    designator.path().forEach(nestScope::requireKnown);
    nestScope.requireKnown(designator.root());
    if (designator.rank() > 0) {
      throw nestScope.refuse(MissedReason.ARRAY_OPERATION, term.spelled());
    }
    if (designator.last().has(Attribute.EXTERNAL) || designator.last().is(Symbol.Body.class)) {
      throw unsupported(term);
    }
    if (!nestScope.locals().holds(designator.root())) {
      nestScope.userNames().add(Names.key(designator.parts().getFirst().written()));
    }
    Variable variable = nestScope.variables().of(designator, typeOf(designator));
    return new Expr.Access(
        variable,
        designator.parts().stream()
            .flatMap(part -> part.subscripts().stream())
            .map(subscript -> checked(subscript, Type::isInteger))
            .toList());
  }

  private Refusal unknown(Term designator) {
    // If the variable itself is unknown, that is the better message.
    nestScope.requireKnown(designator.spelled().replaceFirst("[(%].*", ""));
    return nestScope.refuse(
        MissedReason.DOUBTFUL_DECLARATION,
        designator.spelled(),
        "it is no element or data component of a known type");
  }

  private Type typeOf(Designator designator) {
    if (nestScope.locals().holds(designator.root())) {
      DeclaredType declared = designator.root().type().orElseThrow();
      declared.spec().kind().ifPresent(nestScope::keep);
      return nestScope.types().asWritten(declared, designator.root().name());
    }
    List<Designator.Part> parts = designator.parts();
    String sample =
        parts.subList(0, parts.size() - 1).stream()
                .map(part -> part.written() + firstElement(part.subscripts().size()) + "%")
                .collect(Collectors.joining())
            + parts.getLast().written();
    Optional<Symbol.Value> value = designator.path().getLast().as(Symbol.Value.class);
    if (value.isEmpty()) {
      return nestScope.types().of(designator.last(), sample);
    }
    NestScope outer =
        NestScope.of(value.get().scope(), nestScope.position(), nestScope.shadowed(), Set.of());
    return nestScope
        .types()
        .like(new ExpressionReader(outer).read(value.get().selector()).type(), sample);
  }

  private static String firstElement(int rank) {
    return rank == 0 ? "" : "(" + String.join(", ", Collections.nCopies(rank, "1")) + ")";
  }

  private Expr constant(Term.Constant constant) {
    Type type =
        nestScope
            .types()
            .asWritten(Constants.typeOf(constant, nestScope.scope()), constant.spelled());
    Expr.Literal literal = nestScope.literal(constant, type);
    if (type.isInteger()) {
      Expr value =
          new Expr.IntegerLiteral(
              Constants.valueOf(constant, nestScope.scope())
                  .orElseThrow(() -> unsupported(constant)),
              type);
      return constant.kind().isEmpty()
          ? value
          : new Expr.Macro(value, List.of(literal.text()), List.of());
    }
    return type.kind() == Type.Kind.BOOLEAN && constant.kind().isEmpty()
        ? new Expr.BooleanLiteral(constant.digits().equalsIgnoreCase(".true."))
        : restored(literal.text()).map(alias -> new Expr.Literal(alias, type)).orElse(literal);
  }

  private Expr complex(Term.Pair pair) {
    Type parts =
        nestScope.types().dominant(number(pair.real()).type(), number(pair.imaginary()).type());
    Type type =
        parts.isInteger()
            ? nestScope.types().plain(Family.COMPLEX)
            : nestScope.types().complex(parts);
    return nestScope.literal(pair, type);
  }

  private Expr prefix(Term.Prefix prefix) {
    if (prefix.operator().equals(".not.")) {
      return new Expr.Unary(Expr.Prefix.NOT, condition(prefix.operand()), Type.BOOLEAN);
    }
    Expr operand = number(prefix.operand());
    if (prefix.operator().equals("+")) {
      return operand;
    }
    return operand instanceof Expr.IntegerLiteral(long value, Type type)
        ? new Expr.IntegerLiteral(-value, type)
        : new Expr.Unary(Expr.Prefix.NEGATE, operand, operand.type());
  }

  private Expr infix(Term.Infix infix) {
    Operator logic = LOGIC.get(infix.operator());
    if (logic != null) {
      return new Expr.Binary(
          logic, condition(infix.left()), condition(infix.right()), Type.BOOLEAN);
    }
    Expr left = number(infix.left());
    Expr right = number(infix.right());
    Operator arithmetic = ARITHMETIC.get(infix.operator());
    if (arithmetic != null) {
      return new Expr.Binary(
          arithmetic, left, right, nestScope.types().dominant(left.type(), right.type()));
    }
    Operator comparison =
        switch (infix.operator()) {
          case "<", ".lt." -> Operator.LESS;
          case "<=", ".le." -> Operator.LESS_EQUAL;
          case ">", ".gt." -> Operator.GREATER;
          case ">=", ".ge." -> Operator.GREATER_EQUAL;
          case "==", ".eq." -> Operator.EQUAL;
          default -> Operator.NOT_EQUAL;
        };
    boolean ordersComplex =
        comparison != Operator.EQUAL
            && comparison != Operator.NOT_EQUAL
            && nestScope.types().dominant(left.type(), right.type()).kind() == Type.Kind.COMPLEX;
    if (ordersComplex) {
      throw unsupported(infix);
    }
    return new Expr.Binary(comparison, left, right, Type.BOOLEAN);
  }

  private Refusal unsupported(Term term) {
    return nestScope.refuse(MissedReason.UNSUPPORTED_EXPRESSION, term.spelled());
  }

  /** Reads a test such as {@code trans == 'N'} as a logical variable: the IR has no characters. */
  private Optional<Expr> characterTest(Term.Infix test) {
    if (!EQUALITY.contains(test.operator())
        || !(test.left() instanceof Term.Name(String name))
        || !TermParser.isCharacters(test.right())) {
      return Optional.empty();
    }
    Symbol option = nestScope.requireKnown(name);
    return Designator.of(test.left(), nestScope.scope())
        .filter(designator -> isPlainString(option) && !Variables.mayBeAbsent(designator))
        .map(designator -> {
          nestScope.keep(test.left());
          return Expr.Access.of(nestScope.variables().flag(designator, test.spelled()));
        });
  }

  private static boolean isPlainString(Symbol option) {
    return option.rank() == 0
        && !option.is(Symbol.Definition.class)
        && !option.has(Attribute.TARGET)
        && option.hasType(TypeSpec.Family.CHARACTER);
  }
}
