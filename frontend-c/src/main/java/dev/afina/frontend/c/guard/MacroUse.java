package dev.afina.frontend.c.guard;

import dev.afina.frontend.c.cpp.Macro;
import dev.afina.frontend.c.cpp.MacroChange;
import dev.afina.frontend.c.cpp.MacroTable;
import dev.afina.frontend.c.cpp.UnitTokens;
import java.util.Collections;
import java.util.HashSet;
import java.util.Set;

/**
 * An invocation of a macro that another build may expand differently.
 *
 * @param words all the tokens that it may expand to
 * @param arguments the tokens in its parentheses
 * @param whole the names that it takes without a subscript, or that its value is assigned to
 * @param changesFlow whether it may jump, or open or close a block
 * @param next the position of the token after it
 */
record MacroUse(
    String name,
    int position,
    Set<String> words,
    Set<String> arguments,
    Set<String> whole,
    boolean changesFlow,
    int next) {
  static final Set<String> JUMPS = Set.of("goto", "break", "continue");

  private static final Set<String> START_A_VALUE = Set.of(";", "{", "}", ",", "=");

  /** With one of these, a macro can take the address of an argument, assign it or declare it. */
  static final Set<String> CAPTURING =
      Set.of("&", "=", "_Pragma", "float", "double", "int", "long", "unsigned", "__typeof__");

  /** Whether the macro {@code name} may jump, or open or close a block. */
  static boolean changesFlow(MacroTable macros, String name) {
    Set<String> words = macros.wordsOf(name);
    return !Collections.disjoint(words, JUMPS)
        || (words.contains("return") && !words.contains("if"))
        || words.stream()
            .flatMap(macros::definitionsOf)
            .map(Macro::words)
            .anyMatch(body -> Collections.frequency(body, "{") != Collections.frequency(body, "}"));
  }

  static MacroUse at(UnitTokens unit, int position, boolean changesFlow) {
    String name = unit.word(position);
    Set<String> words = unit.macros().wordsOf(name);
    Set<String> arguments = new HashSet<>();
    Set<String> whole = new HashSet<>();
    int next = unit.codeAfter(position);
    int depth = 0;
    while (next < unit.size()
        && (depth > 0 || (arguments.isEmpty() && unit.word(next).equals("(")))) {
      String word = unit.word(next);
      depth += word.equals("(") ? 1 : word.equals(")") ? -1 : 0;
      next = unit.codeAfter(next);
      arguments.addAll(unit.macros().wordsOf(word));
      if (next == unit.size() || !unit.word(next).equals("[")) {
        whole.add(word);
      }
    }
    int start = unit.codeBefore(position);
    while (start > 0 && !START_A_VALUE.contains(unit.word(start))) {
      start = unit.codeBefore(start);
    }
    if (start > 0 && unit.word(start).equals("=")) {
      whole.add(unit.word(start - 1));
    }
    // An empty default is a hook, which a build may replace with any code.
    boolean isHook =
        unit.macros()
            .current(name, position)
            .filter(MacroChange::isOverridable)
            .flatMap(MacroChange::macro)
            .filter(macro -> macro.body().isEmpty())
            .isPresent();

    return new MacroUse(name, position, words, arguments, whole, changesFlow || isHook, next);
  }

  /**
   * Whether it may treat one of {@code variables} differently in another build.
   *
   * @param references those of the {@code variables} that are arrays or pointers with no known copy
   */
  boolean mayTouch(Set<String> variables, Set<String> references) {
    return !Collections.disjoint(words, variables)
        || !Collections.disjoint(whole, references)
        || (!Collections.disjoint(arguments, variables) && !Collections.disjoint(words, CAPTURING));
  }
}
