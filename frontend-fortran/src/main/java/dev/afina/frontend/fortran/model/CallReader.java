package dev.afina.frontend.fortran.model;

import dev.afina.frontend.Reachable;
import dev.afina.frontend.Subexpressions;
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

/**
 * Reads a function call: of an intrinsic, a statement function or a pure function. It refuses any
 * other.
 */
record CallReader(Reading reading, ExpressionReader expressions) {
  private static final int DEEPEST_INLINING = 3;
  private static final int LARGEST_INLINED = 2000;

  Expr read(String written, List<Term> arguments) {
    Symbol symbol = reading.trusted(written);
    Optional<Symbol.Formula> formula = symbol.as(Symbol.Formula.class);
    if (formula.isPresent()) {
      reading.userNames().add(symbol.name());
      return statementFunction(written, symbol, formula.get(), arguments);
    }
    Optional<Intrinsic> intrinsic =
        Intrinsic.named(Names.key(written)).filter(_ -> reading.scope().seesIntrinsic(written));
    if (intrinsic.isPresent()) {
      return new IntrinsicReader(reading, expressions, written, arguments).read(intrinsic.get());
    }
    if (Intrinsic.OF_ARRAYS.contains(symbol.name()) && reading.scope().seesIntrinsic(written)) {
      throw reading.refuse(MissedReason.ARRAY_OPERATION, written);
    }
    if (Intrinsic.OF_CHARACTERS.contains(symbol.name()) && reading.scope().seesIntrinsic(written)) {
      throw reading.refuse(MissedReason.UNSUPPORTED_EXPRESSION, written);
    }
    if (!symbol.is(Symbol.Body.class) && symbol.hasType(TypeSpec.Family.CHARACTER)) {
      throw reading.refuse(MissedReason.UNSUPPORTED_TYPE_IN_FORTRAN, written);
    }
    return userFunction(symbol, written, arguments);
  }

  private Expr userFunction(Symbol symbol, String written, List<Term> arguments) {
    PureFunction function =
        PureFunction.of(symbol)
            .orElseThrow(() -> reading.refuse(MissedReason.IMPURE_CALL_IN_FORTRAN, written));
    if (!function.takesValues()) {
      throw reading.refuse(MissedReason.FUNCTION_ARGUMENTS, written);
    }
    List<Expr> values = arguments.stream().map(CallReader::valueOf).map(expressions::read).toList();
    Type type = typeOf(function.result());
    if (!symbol.is(Symbol.Body.class) && !agree(symbol, values, function)) {
      throw reading.refuse(MissedReason.MISMATCHED_CALL, written);
    }
    reading.userNames().add(Names.key(written));
    Expr.Call call = new Expr.Call(written, values, type);
    Optional<Expr> meaning =
        expressions.inlined() < DEEPEST_INLINING
            ? new Inlining(function, reading, expressions).meaning(call, arguments)
            : Optional.empty();
    if (meaning.isEmpty()) {
      reading.functions().put(written, function);
      return spelled(call, arguments);
    }
    reading.functions().putIfAbsent(written, function.withoutArrayReads());
    return new Expr.Macro(meaning.get(), spelling(written, arguments), values);
  }

  /** Whether a call matches the definition of an external function, which no compiler checks. */
  private boolean agree(Symbol declared, List<Expr> values, PureFunction function) {
    return typeOf(declared).sameValuesAs(typeOf(function.result()))
        && values.size() == function.dummies().size()
        && IntStream.range(0, values.size())
            .allMatch(at -> values.get(at).type().sameValuesAs(typeOf(function.dummies().get(at))));
  }

  private Type typeOf(Symbol symbol) {
    return reading.types().of(reading.trusted(symbol), "");
  }

  /**
   * Reads a statement function by its body. New code still calls it, and so follows later edits to
   * it.
   */
  private Expr statementFunction(
      String written, Symbol function, Symbol.Formula formula, List<Term> arguments) {
    if (arguments.size() != formula.dummies().size() || expressions.inlined() >= DEEPEST_INLINING) {
      throw reading.refuse(MissedReason.TOO_LARGE_IN_FORTRAN);
    }
    for (String name : Names.in(formula.value().spelled().replaceAll("(?<=[\\d.])_", " "))) {
      if (!formula.dummies().contains(name)
          && !function.owner().declared(name).equals(reading.scope().declared(name))) {
        throw reading.refuse(MissedReason.HIDDEN_NAME, function.name(), name);
      }
    }
    List<Expr> given = arguments.stream().map(expressions::read).toList();
    Map<String, Expr> values = new HashMap<>();
    for (int index = 0; index < arguments.size(); index++) {
      String dummy = formula.dummies().get(index);
      values.put(dummy, as(function.owner().resolve(dummy), given.get(index)));
    }
    Expr body = as(function, expressions.within(values).read(formula.value()));
    if (Subexpressions.exceed(body, LARGEST_INLINED)) {
      throw reading.refuse(MissedReason.TOO_LARGE_IN_FORTRAN);
    }
    Set<Symbol> outerReads =
        new HashSet<>(Reachable.from(readBy(function).toList(), CallReader::readBy));
    for (Symbol read : outerReads) {
      if (read.rank() == 0 && reading.variables().isAssigned(read)) {
        throw reading.refuse(MissedReason.FUNCTION_READS, written, read.name());
      }
    }
    if (!Inlining.followsArguments(body, given, outerReads, reading.variables())) {
      throw reading.refuse(MissedReason.ARGUMENT_NOT_FOLLOWED, written);
    }
    return new Expr.Macro(body, spelling(written, arguments), given);
  }

  /** What a statement function reads besides its arguments; nothing for any other symbol. */
  private static Stream<Symbol> readBy(Symbol function) {
    return function.as(Symbol.Formula.class).stream()
        .flatMap(Symbol.Formula::outerNames)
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
