package dev.afina.frontend.fortran.read;

import dev.afina.frontend.fortran.parse.Attribute;
import dev.afina.frontend.fortran.parse.Names;
import dev.afina.frontend.fortran.parse.Term;
import dev.afina.frontend.fortran.scope.Designator;
import dev.afina.frontend.fortran.scope.Scope;
import dev.afina.frontend.fortran.scope.Symbol;
import dev.afina.ir.Expr;
import dev.afina.ir.MissedReason;
import dev.afina.ir.Refusal;
import dev.afina.ir.Type;
import dev.afina.ir.Variable;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * What the readers of one nest share.
 *
 * @param functions the user's functions that the nest calls
 * @param copies what the nest holds of other procedures
 * @param userNames in lower case, the user's names that the nest's own text needs
 */
record NestScope(
    Locals locals,
    Position position,
    ShadowedIntrinsics shadowed,
    Types types,
    Variables variables,
    MacroRestorer macroRestorer,
    Map<String, PureFunction> functions,
    Copies copies,
    Set<String> userNames) {

  static NestScope of(
      Scope scope, Position position, ShadowedIntrinsics shadowed, Set<List<Symbol>> assigned) {
    Locals locals = new Locals(scope);
    return new NestScope(
        locals,
        position,
        shadowed,
        new Types(scope, position, shadowed),
        new Variables(locals, position, assigned),
        new MacroRestorer(scope.file().macros(), position),
        new LinkedHashMap<>(),
        new Copies(),
        new HashSet<>());
  }

  /** The scope of the statement that is being read. */
  Scope scope() {
    return locals.scope();
  }

  /** The variables that have storage, in the order in which the nest first names them. */
  Map<Variable, Designator> designators() {
    return variables.designators();
  }

  Refusal refuse(MissedReason missed, Object... details) {
    return position.refuse(missed, details);
  }

  /** The symbol for {@code written}. Refuses if its declaration is unknown. */
  Symbol requireKnown(String written) {
    return requireKnown(scope().resolve(written));
  }

  Symbol requireKnown(Symbol symbol) {
    Optional<Symbol.Unknown> unknown = symbol.as(Symbol.Unknown.class);
    if (unknown.isPresent()) {
      throw refuse(MissedReason.DOUBTFUL_DECLARATION, symbol.name(), unknown.get().cause());
    }
    return symbol;
  }

  /** A constant in the user's spelling, which may name kinds and inquire about variables. */
  Expr.Literal literal(Term term, Type type) {
    keep(term);
    return new Expr.Literal(term.spelled(), type);
  }

  /** Notes that {@code term} will be printed unchanged, so that its names must stay visible. */
  void keep(Term term) {
    for (String name : Names.in(term.spelled().replaceAll("(?<=[\\d.])_", " "))) {
      Optional<Symbol> symbol = scope().declared(name);
      if (symbol.filter(locals::holds).isPresent()) {
        throw refuse(MissedReason.UNSUPPORTED_EXPRESSION, term.spelled());
      }
      if (symbol.filter(known -> !known.has(Attribute.INTRINSIC)).isPresent()) {
        userNames.add(name);
      }
    }
  }
}
