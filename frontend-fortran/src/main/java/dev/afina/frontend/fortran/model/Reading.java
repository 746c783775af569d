package dev.afina.frontend.fortran.model;

import dev.afina.frontend.fortran.parse.Attribute;
import dev.afina.frontend.fortran.parse.Names;
import dev.afina.frontend.fortran.parse.Term;
import dev.afina.frontend.fortran.scope.Scope;
import dev.afina.frontend.fortran.scope.Symbol;
import dev.afina.ir.Expr;
import dev.afina.ir.MissedReason;
import dev.afina.ir.Refusal;
import dev.afina.ir.Type;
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
 * @param userNames in lower case, the user's names that the nest's own text needs
 */
record Reading(
    Locals locals,
    Position position,
    Shadows shadows,
    Types types,
    Variables variables,
    Respelling respelling,
    Map<String, PureFunction> functions,
    Set<String> userNames) {

  static Reading of(Scope scope, Position position, Shadows shadows, Set<List<Symbol>> assigned) {
    Locals locals = new Locals(scope);
    return new Reading(
        locals,
        position,
        shadows,
        new Types(scope, position, shadows),
        new Variables(locals, position, assigned),
        new Respelling(scope.file().macros(), position),
        new LinkedHashMap<>(),
        new HashSet<>());
  }

  /** The scope of the statement that is being read. */
  Scope scope() {
    return locals.scope();
  }

  Refusal refuse(MissedReason missed, Object... details) {
    return position.refuse(missed, details);
  }

  /** The symbol for {@code written}. Refuses if its declaration is unknown. */
  Symbol trusted(String written) {
    return trusted(scope().resolve(written));
  }

  Symbol trusted(Symbol symbol) {
    Optional<Symbol.Doubt> doubt = symbol.as(Symbol.Doubt.class);
    if (doubt.isPresent()) {
      throw refuse(MissedReason.DOUBTFUL_DECLARATION, symbol.name(), doubt.get().cause());
    }
    return symbol;
  }

  /**
   * A constant in the user's spelling, which may name kinds, and variables that it inquires about.
   */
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
