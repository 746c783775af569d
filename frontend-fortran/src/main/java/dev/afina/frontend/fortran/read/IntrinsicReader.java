package dev.afina.frontend.fortran.read;

import dev.afina.frontend.fortran.parse.Attribute;
import dev.afina.frontend.fortran.parse.Names;
import dev.afina.frontend.fortran.parse.Term;
import dev.afina.frontend.fortran.parse.TypeSpec;
import dev.afina.frontend.fortran.parse.TypeSpec.Family;
import dev.afina.frontend.fortran.scope.Constants;
import dev.afina.frontend.fortran.scope.DeclaredType;
import dev.afina.frontend.fortran.scope.Designator;
import dev.afina.frontend.fortran.scope.Symbol;
import dev.afina.ir.Expr;
import dev.afina.ir.MissedReason;
import dev.afina.ir.Operator;
import dev.afina.ir.Type;
import dev.afina.ir.Variable;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Reads one call of an intrinsic function. */
final class IntrinsicReader {
  private final NestScope nestScope;
  private final ExpressionReader expressions;
  private final String written;
  private final String name;
  private final List<Term> arguments;
  private final Term call;

  IntrinsicReader(
      NestScope nestScope, ExpressionReader expressions, String written, List<Term> arguments) {
    this.nestScope = nestScope;
    this.expressions = expressions;
    this.written = written;
    this.name = Names.key(written);
    this.arguments = arguments;
    this.call = new Term.Applied(new Term.Name(written), arguments);
  }

  Expr read(Intrinsic group) {
    if (arguments.isEmpty() || arguments.getFirst() instanceof Term.Keyword) {
      throw nestScope.refuse(MissedReason.UNSUPPORTED_EXPRESSION, call.spelled());
    }
    return switch (group) {
      case LIMIT -> nestScope.literal(call, typeAskedAbout());
      case EXTENT -> inquiry(converted(Family.INTEGER));
      case STATUS -> inquiry(Type.BOOLEAN);
      default -> elemental(group);
    };
  }

  private Expr elemental(Intrinsic group) {
    List<Expr> values = IntStream.range(0, arguments.size()).mapToObj(this::argument).toList();
    Type first = values.getFirst().type();
    Type type =
        switch (group) {
          case MIXED -> values.stream().map(Expr::type).reduce(first, nestScope.types()::dominant);
          case FIRST -> kind().isPresent() ? converted(Family.REAL) : first;
          case PART -> nestScope.types().part(first);
          case REAL ->
              first.kind() == Type.Kind.COMPLEX && kind().isEmpty()
                  ? nestScope.types().part(first)
                  : converted(Family.REAL);
          default -> converted(Family.valueOf(group.name()));
        };
    if (name.equals("int") && first.isInteger()) {
      String end = kind().isPresent() ? ", " + arguments.getLast().spelled() + ")" : ")";
      return new Expr.Macro(
          new Expr.Cast(values.getFirst(), type),
          List.of(written + "(", end),
          values.subList(0, 1));
    }
    Optional<Operator> operator = integerOperator(values);
    if (operator.isPresent()) {
      return values.stream()
          .reduce((left, right) -> new Expr.Binary(operator.get(), left, right, type))
          .orElseThrow();
    }
    return CallReader.spelled(new Expr.Call(written, values, type), arguments);
  }

  private Optional<Operator> integerOperator(List<Expr> values) {
    if (!values.stream().allMatch(value -> value.type().isInteger())
        || arguments.stream().anyMatch(Term.Keyword.class::isInstance)) {
      return Optional.empty();
    }
    return Optional.ofNullable(
        switch (name) {
          case "min", "min0" -> Operator.MIN;
          case "max", "max0" -> Operator.MAX;
          case "mod" -> Operator.REMAINDER;
          default -> null;
        });
  }

  private Expr argument(int index) {
    Term term = CallReader.valueOf(arguments.get(index));
    if (isKind(index)) {
      return nestScope.literal(term, nestScope.types().plain(Family.INTEGER));
    }
    boolean mayBeLeftOut = index >= (name.endsWith("cmplx") ? 1 : 2);
    if (mayBeLeftOut
        && term instanceof Term.Name(String dummy)
        && nestScope.scope().resolve(dummy).has(Attribute.OPTIONAL)) {
      throw nestScope.refuse(MissedReason.FUNCTION_ARGUMENTS, written);
    }
    return expressions.read(term);
  }

  private boolean isKind(int index) {
    return arguments.get(index) instanceof Term.Keyword(String keyword, _)
        ? keyword.equalsIgnoreCase("kind")
        : index == Intrinsic.kindPosition(name);
  }

  private Optional<Term> kind() {
    return IntStream.range(0, arguments.size())
        .filter(this::isKind)
        .mapToObj(arguments::get)
        .map(CallReader::valueOf)
        .findFirst();
  }

  private Type converted(Family family) {
    TypeSpec plain = TypeSpec.plain(family);
    TypeSpec spec =
        kind()
            .map(kind ->
                new TypeSpec(
                    family, Optional.of(kind), "", plain.spelled() + "(" + kind.spelled() + ")"))
            .orElse(plain);
    return nestScope.types().asWritten(new DeclaredType(spec, nestScope.scope()), call.spelled());
  }

  private Type typeAskedAbout() {
    Term subject = arguments.getFirst();
    Optional<Designator> variable = Designator.of(subject, nestScope.scope());
    if (variable.isPresent() && !variable.get().last().is(Symbol.Value.class)) {
      nestScope.userNames().add(variable.get().root().name());
      return nestScope.types().of(nestScope.requireKnown(variable.get().last()), "");
    }
    return expressions.read(subject).type();
  }

  /** Reads an inquiry as a constant: no statement of a nest can allocate, or assign a pointer. */
  private Expr inquiry(Type type) {
    Optional<Designator> subject =
        Designator.of(arguments.getFirst(), nestScope.scope())
            .filter(found -> found.parts().stream().allMatch(part -> part.subscripts().isEmpty()));
    List<Term> others = arguments.subList(1, arguments.size());
    boolean constant =
        others.stream()
            .allMatch(other ->
                Constants.valueOf(CallReader.valueOf(other), nestScope.scope()).isPresent());
    boolean isArray = name.endsWith("bound") && others.size() == (kind().isPresent() ? 1 : 0);
    if (subject.isEmpty() || !constant || isArray) {
      throw nestScope.refuse(MissedReason.UNSUPPORTED_EXPRESSION, call.spelled());
    }
    nestScope.keep(call);
    boolean alwaysValid = name.equals("present") || !Variables.mayBeAbsent(subject.get());
    Variable.Home home = alwaysValid ? Variable.Home.CONSTANT : Variable.Home.REACHED;
    String stem = name + "_" + subject.get().last().name();
    return Expr.Access.of(
        nestScope.variables().fixed(stem, call.spelled(), type, home, Optional.empty()));
  }
}
