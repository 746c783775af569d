package dev.afina.frontend.fortran.read;

import dev.afina.frontend.fortran.scan.Macros;
import dev.afina.frontend.fortran.scan.Statement;
import dev.afina.ir.MissedReason;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Puts a macro back in place of the name or number that it expanded to, so that new code stays
 * right in a build that defines it differently.
 */
final class MacroRestorer {
  private final Macros macros;
  private final Position position;
  private final Set<Map.Entry<Statement, String>> restored = new HashSet<>();

  MacroRestorer(Macros macros, Position position) {
    this.macros = macros;
    this.position = position;
  }

  /** The macro that the author wrote for the operand {@code meaning} in the current statement. */
  Optional<String> restore(String meaning) {
    Statement statement = position.statement();
    Optional<String> macro =
        macros.aliasesIn(statement).stream()
            .filter(alias -> macros.standsFor(alias, meaning, statement))
            .findFirst();
    macro.ifPresent(alias -> restored.add(Map.entry(statement, alias)));
    return macro;
  }

  /** Refuses a macro that was not restored: it named an array, a function, a kind or a keyword. */
  void requireRestored(Statement statement) {
    if (macros.aliasesIn(statement).stream()
        .anyMatch(alias -> !restored.contains(Map.entry(statement, alias)))) {
      throw position.moveTo(statement).refuse(MissedReason.MACRO);
    }
  }
}
