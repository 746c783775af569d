package dev.afina.frontend.c.names;

import dev.afina.frontend.Reachable;
import dev.afina.frontend.c.parse.Lexer;
import dev.afina.frontend.c.parse.Token;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.eclipse.cdt.core.dom.ast.IASTNode;
import org.eclipse.cdt.core.dom.ast.IASTPreprocessorFunctionStyleMacroDefinition;
import org.eclipse.cdt.core.dom.ast.IASTPreprocessorMacroDefinition;
import org.eclipse.cdt.core.dom.ast.IASTPreprocessorStatement;
import org.eclipse.cdt.core.dom.ast.IASTPreprocessorUndefStatement;
import org.eclipse.cdt.core.dom.ast.IASTTranslationUnit;
import org.eclipse.cdt.internal.core.dom.parser.ASTNode;

/** The active {@code #define} and {@code #undef} directives of each macro, in order. */
public final class MacroHistory {
  private final Map<String, List<IASTPreprocessorStatement>> changes = new LinkedHashMap<>();

  MacroHistory(IASTTranslationUnit tree) {
    for (IASTPreprocessorStatement directive : tree.getAllPreprocessorStatements()) {
      if (directive.isActive()) {
        nameIn(directive)
            .ifPresent(
                name -> changes.computeIfAbsent(name, _ -> new ArrayList<>()).add(directive));
      }
    }
  }

  private static Optional<String> nameIn(IASTPreprocessorStatement directive) {
    return switch (directive) {
      case IASTPreprocessorMacroDefinition macro -> Optional.of(macro.getName().toString());
      case IASTPreprocessorUndefStatement undef -> Optional.of(undef.getMacroName().toString());
      default -> Optional.empty();
    };
  }

  /** Whether the macro {@code name} means the same from {@code use} through {@code nest}. */
  public boolean holds(String name, IASTNode use, IASTNode nest) {
    int from = Math.min(startOf(use), startOf(nest));
    return wordsOf(name, nest).stream()
        .flatMap(word -> changes.getOrDefault(word, List.of()).stream())
        .noneMatch(change -> from < startOf(change) && startOf(change) < endOf(nest));
  }

  /** {@code name}, and all the words that it may expand to at {@code nest}. */
  public Set<String> wordsOf(String name, IASTNode nest) {
    return Reachable.from(
        Set.of(name),
        word ->
            definitionAt(word, nest).stream()
                .flatMap(macro -> Lexer.tokens(macro.getExpansion()).stream())
                .map(Token::text));
  }

  /** Whether {@code name} is a macro anywhere in {@code nest}. */
  boolean isDefinedIn(String name, IASTNode nest) {
    return definitionAt(name, nest).isPresent() || !holds(name, nest, nest);
  }

  /**
   * A macro that expands to {@code text} throughout {@code nest} and is undefined later. That is
   * how a file that serves as a template gets its parameters.
   */
  Optional<String> parameterFor(String text, IASTNode nest) {
    return changes.entrySet().stream()
        .filter(macro -> macro.getValue().getLast() instanceof IASTPreprocessorUndefStatement)
        .flatMap(macro -> definitionAt(macro.getKey(), nest).stream())
        .filter(macro -> !(macro instanceof IASTPreprocessorFunctionStyleMacroDefinition))
        .filter(macro -> macro.getExpansion().equals(text))
        .map(macro -> macro.getName().toString())
        .filter(name -> holds(name, nest, nest))
        .findFirst();
  }

  private Optional<IASTPreprocessorMacroDefinition> definitionAt(String name, IASTNode nest) {
    return changes.getOrDefault(name, List.of()).stream()
        .filter(change -> startOf(change) < startOf(nest))
        .reduce((_, later) -> later)
        .filter(IASTPreprocessorMacroDefinition.class::isInstance)
        .map(IASTPreprocessorMacroDefinition.class::cast);
  }

  /** The node's offset in the whole translation unit, in the preprocessor's order. */
  static int startOf(IASTNode node) {
    return ((ASTNode) node).getOffset();
  }

  private static int endOf(IASTNode node) {
    return startOf(node) + ((ASTNode) node).getLength();
  }
}
