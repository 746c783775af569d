package dev.afina.frontend.fortran.model;

import dev.afina.frontend.fortran.parse.Attribute;
import dev.afina.frontend.fortran.parse.Term;
import dev.afina.frontend.fortran.parse.TermParser;
import dev.afina.frontend.fortran.parse.TypeSpec;
import dev.afina.frontend.fortran.scope.Designator;
import dev.afina.frontend.fortran.scope.Symbol;
import dev.afina.ir.Expr;
import java.util.Optional;
import java.util.Set;

/**
 * Reads a test such as {@code trans == 'N'}. The IR has no characters, so the whole test becomes a
 * logical variable with the storage of the character variable.
 */
final class OptionFlag {
  private static final Set<String> TESTS = Set.of("==", ".eq.", "/=", ".ne.");

  private OptionFlag() {}

  static Optional<Expr> read(Term.Infix test, Reading reading) {
    if (!TESTS.contains(test.operator())
        || !(test.left() instanceof Term.Name(String name))
        || !TermParser.isCharacters(test.right())) {
      return Optional.empty();
    }
    Symbol option = reading.trusted(name);
    return Designator.of(test.left(), reading.scope())
        .filter(designator -> isPlain(option) && !Variables.mayBeAbsent(designator))
        .map(designator -> {
          reading.keep(test.left());
          return Expr.Access.of(reading.variables().flag(designator, test.spelled()));
        });
  }

  private static boolean isPlain(Symbol option) {
    return option.rank() == 0
        && option.as(Symbol.Definition.class).isEmpty()
        && !option.has(Attribute.TARGET)
        && option
            .type()
            .filter(type -> type.spec().family() == TypeSpec.Family.CHARACTER)
            .isPresent();
  }
}
