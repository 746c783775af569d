package dev.afina.frontend.c.guard;

import dev.afina.frontend.c.cpp.Branch;
import dev.afina.frontend.c.cpp.UnitTokens;
import dev.afina.frontend.c.parse.Lexer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * What one branch of an {@code #if} could do to the code around it.
 *
 * @param isWhole whether it holds whole statements, so that its neighbours parse alike without it
 * @param jumps whether control may leave it other than by its end or a return
 * @param declared the names that it may declare for the code after it
 * @param hidden the words that an analysis of the file's own tokens misses: those of headers and of
 *     macros, and any that a macro may take as an argument
 * @param isUnknown whether it includes a header that was not found
 */
record BranchSummary(
    Branch branch,
    boolean isWhole,
    boolean jumps,
    Set<String> declared,
    Set<String> hidden,
    boolean isUnknown) {
  private static final Set<String> ENDS = Set.of(";", "{", "}", ":");
  private static final Set<String> CATCH_JUMPS = Set.of("for", "while", "do", "switch");
  private static final Set<String> START_NO_DECLARATION =
      Set.of("else", "return", "goto", "do", "case", "if", "while", "for", "switch", "sizeof");

  static BranchSummary of(UnitTokens unit, UnitTokens.Range range) {
    Branch branch = unit.at(range.start()).branch();
    List<String> words = unit.codeIn(range).mapToObj(unit::word).toList();
    int before = unit.codeBefore(range.start());
    boolean isWhole =
        words.isEmpty()
            || (Collections.frequency(words, "{") == Collections.frequency(words, "}")
                && !words.getFirst().equals("else")
                && !words.getFirst().equals("}")
                && words.getLast().matches("[;}]")
                && (before < 0 || ENDS.contains(unit.word(before))));
    if (branch.isActive()) {
      return new BranchSummary(branch, isWhole, false, Set.of(), Set.of(), false);
    }
    Set<String> hidden = new HashSet<>();
    unit.codeIn(range)
        .filter(at -> unit.at(at).isInHeader())
        .forEach(at -> hidden.add(unit.word(at)));
    for (String word : Set.copyOf(words)) {
      Set<String> expanded = unit.macros().wordsOf(word);
      if (expanded.size() > 1) {
        hidden.addAll(expanded);
        hidden.addAll(Collections.disjoint(expanded, MacroUse.CAPTURING) ? List.of() : words);
      }
    }
    boolean jumps =
        words.contains("goto")
            || !Collections.disjoint(hidden, MacroUse.JUMPS)
            || words.stream()
                .takeWhile(word -> !CATCH_JUMPS.contains(word))
                .anyMatch(word ->
                    MacroUse.JUMPS.contains(word) || word.equals("case") || word.equals("default"))
            || words.contains("_Pragma")
            || hidden.contains("_Pragma");
    return new BranchSummary(
        branch,
        isWhole,
        jumps,
        declaredBy(words),
        hidden,
        IntStream.range(range.start(), range.end()).anyMatch(unit::isMissingHeader));
  }

  /** The names that {@code words} seem to declare. Inactive code is not parsed, so it guesses. */
  private static Set<String> declaredBy(List<String> words) {
    Set<String> declared = new HashSet<>();
    List<String> statement = new ArrayList<>();
    int braces = 0;
    for (String word : words) {
      boolean isEnumeration = statement.contains("enum");
      if (braces == 0 && (word.equals(";") || (word.equals("{") && !isEnumeration))) {
        addDeclared(statement, declared);
        // The names after the braces of a structure or an initializer belong to the same statement.
        if (word.equals(";")
            || Collections.disjoint(statement, Set.of("struct", "union", "="))
            || statement.getLast().equals(")")) {
          statement.clear();
        }
      } else if (braces == 0) {
        statement.add(word);
      }
      if (!isEnumeration) {
        braces = Math.max(0, braces + (word.equals("{") ? 1 : word.equals("}") ? -1 : 0));
      }
    }
    addDeclared(statement, declared);
    return declared;
  }

  private static void addDeclared(List<String> statement, Set<String> declared) {
    if (statement.size() < 2
        || !Lexer.isIdentifier(statement.getFirst())
        || START_NO_DECLARATION.contains(statement.getFirst())
        || !(Lexer.isIdentifier(statement.get(1))
            || statement.get(1).matches("[*{]")
            || statement.getFirst().matches("_*(typeof|attribute|Alignas)_*")
            || (statement.size() > 2
                && statement.get(1).equals("(")
                && statement.get(2).equals("*")))) {
      return;
    }
    int depth = 0;
    boolean isValue = false;
    for (int index = 1; index < statement.size(); index++) {
      String word = statement.get(index);
      String next = index + 1 < statement.size() ? statement.get(index + 1) : ";";
      depth += word.matches("[(\\[]") ? 1 : word.matches("[)\\]]") ? -1 : 0;
      if (depth == 0 && word.matches("[=,]")) {
        isValue = word.equals("=");
      }
      boolean isRowPointer =
          depth == 1
              && index > 1
              && statement.get(index - 2).equals("(")
              && statement.get(index - 1).equals("*");
      if (!isValue
          && (depth == 0 || isRowPointer)
          && Lexer.isIdentifier(word)
          && !next.equals("*")
          && (!Lexer.isIdentifier(next) || next.startsWith("__attribute"))) {
        declared.add(word);
      }
    }
  }
}
