package dev.afina.frontend.c.parse;

import dev.afina.ir.MissedReason;
import dev.afina.ir.Origin;
import dev.afina.ir.Refusal;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import org.eclipse.cdt.core.dom.ast.IASTNode;
import org.eclipse.cdt.core.dom.ast.IASTPreprocessorElifStatement;
import org.eclipse.cdt.core.dom.ast.IASTPreprocessorElseStatement;
import org.eclipse.cdt.core.dom.ast.IASTPreprocessorIfStatement;
import org.eclipse.cdt.core.dom.ast.IASTPreprocessorIfdefStatement;
import org.eclipse.cdt.core.dom.ast.IASTPreprocessorIfndefStatement;
import org.eclipse.cdt.core.dom.ast.IASTPreprocessorMacroExpansion;
import org.eclipse.cdt.core.dom.ast.IASTPreprocessorStatement;
import org.eclipse.cdt.core.dom.ast.IASTStatement;
import org.eclipse.cdt.core.dom.ast.IASTTranslationUnit;
import org.eclipse.cdt.core.parser.ExtendedScannerInfo;
import org.eclipse.cdt.core.parser.FileContent;
import org.eclipse.cdt.core.parser.NullLogService;
import org.eclipse.core.runtime.CoreException;

/**
 * A C file with its syntax tree.
 *
 * @param tokens the file's own unexpanded tokens, with directives and inactive code
 * @param macroUses the outermost macro invocations in the file's own text, by offset
 * @param inactive maps the start of each {@code #if} branch that this build skips to its end
 * @param conditionals the offsets of the directives that open or close a conditional
 */
public record ParsedFile(
    UnitText source,
    CompilerInfo compiler,
    IASTTranslationUnit tree,
    List<Token> tokens,
    NavigableMap<Integer, IASTPreprocessorMacroExpansion> macroUses,
    NavigableMap<Integer, Integer> inactive,
    NavigableSet<Integer> conditionals) {
  /**
   * Replacements for words that the parser drops or does not know. Those that need the same care as
   * volatile become volatile, so that loops which use them are refused.
   */
  private static final Map<String, String> STAND_INS =
      Map.of(
          "_Atomic",
          "volatile",
          "_Thread_local",
          "volatile",
          "__thread",
          "volatile",
          "_Noreturn",
          "",
          "_Static_assert(...)",
          "",
          "_Float16",
          "__afina_unknown_type",
          "__fp16",
          "__afina_unknown_type",
          "__auto_type",
          "__afina_unknown_type");

  private static final int LONGEST_QUOTE = 60;

  public static ParsedFile parse(UnitText source, CompilerInfo compiler) {
    String text = HeaderProvider.withoutByteOrderMark(source.text());
    NestingLimit.check(source.path(), text);
    // Lex on another core while the parser runs, since an editor may be waiting.
    var tokens = CompletableFuture.supplyAsync(() -> Lexer.tokensAndDirectives(text));
    IASTTranslationUnit tree = treeOf(source, text, compiler);
    NavigableMap<Integer, IASTPreprocessorMacroExpansion> macroUses = new TreeMap<>();
    for (IASTPreprocessorMacroExpansion use : tree.getMacroExpansions()) {
      if (use.isPartOfTranslationUnitFile()) {
        macroUses.put(Syntax.start(use), use);
      }
    }
    NavigableSet<Integer> conditionals =
        tokens.join().stream()
            .filter(token -> token.nesting() != 0)
            .map(Token::start)
            .collect(Collectors.toCollection(TreeSet::new));
    return new ParsedFile(
        source, compiler, tree, tokens.join(), macroUses, inactiveIn(tree), conditionals);
  }

  private static NavigableMap<Integer, Integer> inactiveIn(IASTTranslationUnit tree) {
    NavigableMap<Integer, Integer> branches = new TreeMap<>();
    int skippedFrom = -1;
    for (IASTPreprocessorStatement directive : tree.getAllPreprocessorStatements()) {
      if (!directive.isPartOfTranslationUnitFile()) {
        continue;
      }

      if (skippedFrom >= 0) {
        branches.put(skippedFrom, Syntax.start(directive));
      }
      skippedFrom = skips(directive) ? Syntax.end(directive) : -1;
    }
    return branches;
  }

  /** Whether this build skips the text after {@code directive}. */
  public static boolean skips(IASTPreprocessorStatement directive) {
    return switch (directive) {
      case IASTPreprocessorIfStatement branch -> !branch.taken();
      case IASTPreprocessorIfdefStatement branch -> !branch.taken();
      case IASTPreprocessorIfndefStatement branch -> !branch.taken();
      case IASTPreprocessorElifStatement branch -> !branch.taken();
      case IASTPreprocessorElseStatement branch -> !branch.taken();
      default -> !directive.isActive();
    };
  }

  private static IASTTranslationUnit treeOf(UnitText source, String text, CompilerInfo compiler) {
    Map<String, String> macros = new HashMap<>(STAND_INS);
    macros.putAll(compiler.macros());
    ExtendedScannerInfo settings =
        new ExtendedScannerInfo(
            macros,
            compiler.includePath().toArray(String[]::new),
            new String[0],
            compiler.forcedHeaders().toArray(String[]::new),
            compiler.quotedPath().toArray(String[]::new));

    FileContent content =
        FileContent.create(
            source.location(compiler.directory()).toString(), NewerSyntax.forParser(text));
    try {
      return new NestingLimit.LimitedLanguage(source.path())
          .getASTTranslationUnit(
              content, settings, new HeaderProvider(), null, 0, new NullLogService());
    } catch (CoreException failure) {
      throw new UncheckedIOException(new IOException("cannot parse " + source.path(), failure));
    }
  }

  /** Whether {@code node} is in the file's own text, and not in a header or in an includer. */
  public boolean owns(IASTNode node) {
    return node.isPartOfTranslationUnitFile() && source.owns(Syntax.start(node), Syntax.end(node));
  }

  /** Whether it {@link #owns} {@code node}, or has it from a file that was appended. */
  public boolean holds(IASTNode node) {
    return owns(node)
        || (node.isPartOfTranslationUnitFile()
            && source.appended().floorKey(Syntax.start(node)) != null);
  }

  public Origin origin(IASTNode node) {
    return source.origin(node.isPartOfTranslationUnitFile() ? Syntax.start(node) : 0);
  }

  public String text() {
    return source.text();
  }

  /** The index in {@link #tokens} of the first token that starts at or after {@code offset}. */
  public int tokenIndex(int offset) {
    return Token.indexAt(tokens, offset);
  }

  public List<Token> tokensOf(IASTNode node) {
    return tokensBetween(Syntax.start(node), Syntax.end(node));
  }

  public List<Token> tokensBetween(int from, int to) {
    return tokens.subList(tokenIndex(from), tokenIndex(to));
  }

  public boolean hasConditionalIn(IASTNode node) {
    Integer next = conditionals.ceiling(Syntax.start(node));
    return next != null && next < Syntax.end(node);
  }

  public boolean startsWithMacro(IASTNode node) {
    return macroUses.containsKey(Syntax.start(node));
  }

  /** Whether this build compiles {@code token}, which is no directive. */
  public boolean isActive(Token token) {
    Map.Entry<Integer, Integer> branch = inactive.floorEntry(token.start());
    return branch == null || branch.getValue() <= token.start();
  }

  /** Whether an unparsed name is only read, judging by the tokens on either side of it. */
  public boolean looksLikeValue(Token name) {
    int index = tokenIndex(name.start());
    return !tokens.get(index - 1).text().matches("&|\\+\\+|--|\\.|->")
        && !tokens.get(index + 1).text().matches("([-+*/%&|^]|<<|>>)?=|\\+\\+|--|[.\\[]|->");
  }

  /** The offset after the closing parenthesis of a {@code for (...)} or an {@code if (...)}. */
  public int headEnd(IASTStatement statement) {
    int depth = 0;
    for (Token token : tokensOf(statement)) {
      depth += token.is("(") ? 1 : token.is(")") ? -1 : 0;
      if (depth == 0 && token.is(")")) {
        return token.end();
      } else if (depth == 0 && !token.is("for") && !token.is("if")) {
        break;
      }
    }
    throw refuse(MissedReason.UNTRACED_MACRO, statement);
  }

  /** A refusal at {@code node}, whose message quotes it. */
  public Refusal refuse(MissedReason missed, IASTNode node) {
    String text = node.getRawSignature().replaceAll("\\s+", " ");
    return missed.at(
        origin(node),
        text.length() > LONGEST_QUOTE ? text.substring(0, LONGEST_QUOTE) + "..." : text);
  }

  public Refusal refuse(MissedReason missed, Token token) {
    return missed.at(source.origin(token.start()), token.quoted());
  }

  /** The refusal for a name with no usable declaration. It names any missing header. */
  public Refusal unknown(IASTNode where, String name) {
    String cause =
        Arrays.stream(tree.getIncludeDirectives())
            .filter(include -> include.isActive() && !include.isResolved())
            .findFirst()
            .map(include -> "; the header " + include.getName() + " was not found (is -I missing?)")
            .orElse("");
    return MissedReason.UNKNOWN_DECLARATION.at(origin(where), name, cause);
  }
}
