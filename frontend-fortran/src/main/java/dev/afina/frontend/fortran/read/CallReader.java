package dev.afina.frontend.fortran.read;

import dev.afina.frontend.Reachable;
import dev.afina.frontend.Subexpressions;
import dev.afina.frontend.fortran.parse.Attribute;
import dev.afina.frontend.fortran.parse.Names;
import dev.afina.frontend.fortran.parse.Term;
import dev.afina.frontend.fortran.parse.TypeSpec;
import dev.afina.frontend.fortran.scope.Symbol;
import dev.afina.ir.Expr;
import dev.afina.ir.MissedReason;
import dev.afina.ir.Type;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Reads a call of an intrinsic, a statement function or a pure function, and refuses others. */
record CallReader(NestScope nestScope, ExpressionReader expressions) {
  private static final int DEEPEST_INLINING = 3;
  private static final int LARGEST_INLINED = 2000;

  Expr read(String written, List<Term> arguments) {
    Symbol symbol = nestScope.requireKnown(written);
    Optional<Symbol.StatementFunction> definition = symbol.as(Symbol.StatementFunction.class);
    if (definition.isPresent()) {
      nestScope.userNames().add(symbol.name());
      return statementFunction(written, symbol, definition.get(), arguments);
    }
    Optional<Intrinsic> intrinsic =
        Intrinsic.named(Names.key(written)).filter(_ -> nestScope.scope().seesIntrinsic(written));
    if (intrinsic.isPresent()) {
      return new IntrinsicReader(nestScope, expressions, written, arguments).read(intrinsic.get());
    }
    if (Intrinsic.OF_ARRAYS.contains(symbol.name()) && nestScope.scope().seesIntrinsic(written)) {
      throw nestScope.refuse(MissedReason.ARRAY_OPERATION, written);
    }
    if (Intrinsic.OF_CHARACTERS.contains(symbol.name())
        && nestScope.scope().seesIntrinsic(written)) {
      throw nestScope.refuse(MissedReason.UNSUPPORTED_EXPRESSION, written);
    }
    if (!symbol.is(Symbol.Body.class) && symbol.hasType(TypeSpec.Family.CHARACTER)) {
      throw nestScope.refuse(MissedReason.UNSUPPORTED_TYPE_IN_FORTRAN, written);
    }
    return userFunction(symbol, written, arguments);
  }

  /** The one procedure of a {@code generic} name that takes such arguments, if all take scalars. */
  private Optional<Symbol> specific(Symbol generic, List<Term> arguments) {
    List<PureFunction> all =
        generic.specifics().stream()
            .flatMap(each -> PureFunction.of(each).stream())
            .filter(PureFunction::takesValues)
            .toList();
    if (all.size() < generic.specifics().size()
        || arguments.stream().anyMatch(Term.Keyword.class::isInstance)
        || generic.owner().file().variesByBuild()
        || nestScope.scope().file().variesByBuild()) {
      return Optional.empty();
    }
    List<Expr> values = arguments.stream().map(expressions::read).toList();
    // A flag that widens a kind may choose another.
    IntStream.range(0, all.size())
        .forEach(at -> nestScope.functions().put(generic.specifics().get(at).name(), all.get(at)));
    return IntStream.range(0, all.size())
        .filter(at -> takes(all.get(at), values))
        .mapToObj(generic.specifics()::get)
        .findFirst();
  }

  private Expr userFunction(Symbol named, String written, List<Term> arguments) {
    Symbol symbol = named.has(Attribute.GENERIC) ? specific(named, arguments).orElse(named) : named;
    PureFunction function =
        PureFunction.of(symbol)
            .orElseThrow(() -> nestScope.refuse(MissedReason.IMPURE_CALL_IN_FORTRAN, written));
    if (!function.takesValues()) {
      throw nestScope.refuse(MissedReason.FUNCTION_ARGUMENTS, written);
    }
    List<Expr> values = arguments.stream().map(CallReader::valueOf).map(expressions::read).toList();
    Type type = typeOf(function.result());
    if (!symbol.is(Symbol.Body.class) && !agree(symbol, values, function)) {
      throw nestScope.refuse(MissedReason.MISMATCHED_CALL, written);
    }
    nestScope.userNames().add(Names.key(written));
    Expr.Call call = new Expr.Call(written, values, type);
    Optional<Expr> meaning =
        expressions.inlined() < DEEPEST_INLINING && symbol.equals(named)
            ? new Inlining(function, nestScope, expressions).meaning(call, arguments)
            : Optional.empty();
    if (meaning.isEmpty()) {
      nestScope.functions().put(written, function);
      return spelled(call, arguments);
    }
    nestScope.functions().putIfAbsent(written, function.withoutArrayReads());
    return new Expr.Macro(meaning.get(), spelling(written, arguments), values);
  }

  /** Whether a call matches the definition of an external function, which no compiler checks. */
  private boolean agree(Symbol declared, List<Expr> values, PureFunction function) {
    return typeOf(declared).sameValuesAs(typeOf(function.result())) && takes(function, values);
  }

  private boolean takes(PureFunction function, List<Expr> values) {
    return values.size() == function.dummies().size()
        && IntStream.range(0, values.size())
            .allMatch(at -> values.get(at).type().sameValuesAs(typeOf(function.dummies().get(at))));
  }

  private Type typeOf(Symbol symbol) {
    return nestScope.types().of(nestScope.requireKnown(symbol), "");
  }

  /** Inlines a statement function. New code still calls it, and so follows later edits to it. */
  private Expr statementFunction(
      String written, Symbol function, Symbol.StatementFunction definition, List<Term> arguments) {
    if (arguments.size() != definition.dummies().size()
        || expressions.inlined() >= DEEPEST_INLINING) {
      throw nestScope.refuse(MissedReason.TOO_LARGE_IN_FORTRAN);
    }
    for (String name : Names.in(definition.value().spelled().replaceAll("(?<=[\\d.])_", " "))) {
      if (!definition.dummies().contains(name)
          && !function.owner().declared(name).equals(nestScope.scope().declared(name))) {
        throw nestScope.refuse(MissedReason.HIDDEN_NAME, function.name(), name);
      }
    }
    List<Expr> given = arguments.stream().map(expressions::read).toList();
    Map<String, Expr> values = new HashMap<>();
    for (int index = 0; index < arguments.size(); index++) {
      String dummy = definition.dummies().get(index);
      values.put(dummy, as(function.owner().resolve(dummy), given.get(index)));
    }
    Expr body = as(function, expressions.within(values).read(definition.value()));
    if (Subexpressions.exceed(body, LARGEST_INLINED)) {
      throw nestScope.refuse(MissedReason.TOO_LARGE_IN_FORTRAN);
    }
    Set<Symbol> outerReads =
        new HashSet<>(Reachable.from(readBy(function).toList(), CallReader::readBy));
    for (Symbol read : outerReads) {
      if (read.rank() == 0 && nestScope.variables().isAssigned(read)) {
        throw nestScope.refuse(MissedReason.FUNCTION_READS, written, read.name());
      }
    }
    if (!Inlining.followsArguments(body, given, outerReads, nestScope.variables())) {
      throw nestScope.refuse(MissedReason.ARGUMENT_NOT_FOLLOWED, written);
    }
    return new Expr.Macro(body, spelling(written, arguments), given);
  }

  /** What a statement function reads besides its arguments; nothing for any other symbol. */
  private static Stream<Symbol> readBy(Symbol function) {
    return function.as(Symbol.StatementFunction.class).stream()
        .flatMap(Symbol.StatementFunction::outerNames)
        .map(function.owner()::resolve);
  }

  /** {@code value} as one operand, of the type of {@code symbol}. */
  Expr as(Symbol symbol, Expr value) {
    Type type = typeOf(symbol);
    if (!type.sameValuesAs(value.type())) {
      return new Expr.Cast(value, type);
    }
    return value instanceof Expr.Binary || value instanceof Expr.Unary
        ? new Expr.Parenthesized(value)
        : value;
  }

  static Term valueOf(Term argument) {
    return argument instanceof Term.Keyword(_, Term value) ? value : argument;
  }

  /** {@code call}, with the keywords that its arguments were given. */
  static Expr spelled(Expr.Call call, List<Term> arguments) {
    if (arguments.stream().noneMatch(Term.Keyword.class::isInstance)) {
      return call;
    }
    return new Expr.Macro(call, spelling(call.function(), arguments), call.arguments());
  }

  private static List<String> spelling(String function, List<Term> arguments) {
    List<String> pieces = new ArrayList<>();
    for (Term argument : arguments) {
      String keyword = argument instanceof Term.Keyword(String name, _) ? name + "=" : "";
      pieces.add((pieces.isEmpty() ? function + "(" : ", ") + keyword);
    }
    pieces.add(pieces.isEmpty() ? function + "()" : ")");
    return pieces;
  }
}
