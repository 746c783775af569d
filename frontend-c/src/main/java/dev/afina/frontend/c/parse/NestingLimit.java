package dev.afina.frontend.c.parse;

import dev.afina.exec.BadInput;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import org.eclipse.cdt.core.dom.ast.IASTFileLocation;
import org.eclipse.cdt.core.dom.ast.gnu.c.GCCLanguage;
import org.eclipse.cdt.core.parser.EndOfFileException;
import org.eclipse.cdt.core.parser.FileContent;
import org.eclipse.cdt.core.parser.IParserLogService;
import org.eclipse.cdt.core.parser.IScanner;
import org.eclipse.cdt.core.parser.IScannerInfo;
import org.eclipse.cdt.core.parser.IToken;
import org.eclipse.cdt.core.parser.IncludeFileContentProvider;
import org.eclipse.cdt.internal.core.parser.scanner.CPreprocessor;

/** Refuses text that is nested so deeply that the backtracking parser would take minutes. */
final class NestingLimit {
  private static final int DEEPEST = 1000;

  /** Generated code has long chains of {@code else if}, which cost less than other nesting. */
  private static final int LONGEST_CHAIN = 5000;

  private NestingLimit() {}

  /** Checks unexpanded text too, since macro arguments and #if conditions also nest. */
  static void check(Path file, String text) {
    if (!mayBeTooDeep(text)) {
      return;
    }
    int depth = 0;
    for (Token token : Lexer.tokens(text)) {
      depth = token.is("(") ? depth + 1 : token.is(")") ? Math.max(0, depth - 1) : depth;
      if (depth > DEEPEST) {
        throw exceeded(file + ":" + text.substring(0, token.end()).lines().count());
      }
    }
  }

  /** A quick first check, which also counts parentheses in comments and strings. */
  private static boolean mayBeTooDeep(String text) {
    int depth = 0;
    for (int at = 0; at < text.length() && depth <= DEEPEST; at++) {
      depth =
          text.charAt(at) == '('
              ? depth + 1
              : text.charAt(at) == ')' ? Math.max(0, depth - 1) : depth;
    }
    return depth > DEEPEST;
  }

  private static BadInput exceeded(String place) {
    return new BadInput(
        "too-deep",
        "%s: the code is nested too deeply; the limit is %d levels, or %d branches of else if"
            .formatted(place, DEEPEST, LONGEST_CHAIN));
  }

  /** GNU C, with the nesting depth of the expanded tokens checked before they are parsed. */
  static final class LimitedLanguage extends GCCLanguage {
    private final Path file;
    private final Nesting nesting = new Nesting();

    LimitedLanguage(Path file) {
      this.file = file;
    }

    @Override
    protected IScanner createScanner(
        FileContent content,
        IScannerInfo settings,
        IncludeFileContentProvider headers,
        IParserLogService log) {
      return new CPreprocessor(
          content,
          settings,
          getParserLanguage(),
          log,
          getScannerExtensionConfiguration(settings),
          headers) {
        @Override
        public IToken nextToken() throws EndOfFileException {
          IToken token = super.nextToken();
          if (!nesting.admits(token.getType())) {
            IASTFileLocation place =
                getLocationResolver().getMappedFileLocation(token.getOffset(), 0);
            String name =
                place.getContextInclusionStatement() == null
                    ? file.toString()
                    : place.getFileName();
            throw exceeded(name + ":" + place.getStartingLineNumber());
          }
          return token;
        }
      };
    }
  }

  /** Tracks the nesting depth of the tokens that the parser is given. */
  private static final class Nesting {
    /** The state that was saved at an open bracket. */
    private record Level(int waiting, int branches, boolean opensHead) {}

    private final Deque<Level> open = new ArrayDeque<>();

    /** The number of open brackets, plus the operators outside them that still lack an operand. */
    private int depth;

    /** The prefix operators, casts, labels and statement headers that still lack their operand. */
    private int waiting;

    /** The length of the current chain of {@code else if}. */
    private int branches;

    private int previous;

    /** The value of {@link #waiting} before the last name, in case that name is a label. */
    private int beforeName;

    /** Takes the next token's type, and returns whether the text is still within the limits. */
    boolean admits(int token) {
      switch (token) {
        case IToken.tLPAREN, IToken.tLBRACKET, IToken.tLBRACE -> {
          open.push(
              new Level(
                  waiting, branches, token == IToken.tLPAREN && previous != IToken.tIDENTIFIER));
          depth += waiting + 1;
          waiting = 0;
        }
        case IToken.tRPAREN, IToken.tRBRACKET, IToken.tRBRACE -> {
          Level level = open.poll();
          if (level != null) {
            depth -= level.waiting() + 1;
            branches = level.branches();
            // The parentheses may have been a cast or a statement header, which an operand follows.
            waiting = level.opensHead() ? level.waiting() + 1 : 0;
          }
        }
        case IToken.tPLUS, IToken.tMINUS, IToken.tSTAR, IToken.tAMPER ->
            waiting = previous == IToken.tRPAREN ? 1 : waiting + 1;
        case IToken.tNOT,
            IToken.tBITCOMPLEMENT,
            IToken.tINCR,
            IToken.tDECR,
            IToken.t_sizeof,
            IToken.t_do ->
            waiting++;
        case IToken.t_if -> branches = previous == IToken.t_else ? branches + 1 : 0;
        case IToken.t_for, IToken.t_while, IToken.t_switch -> {}
        case IToken.tIDENTIFIER -> {
          beforeName = waiting;
          waiting = 0;
        }
        case IToken.tCOLON -> waiting = previous == IToken.tIDENTIFIER ? beforeName + 1 : 0;
        default -> waiting = 0;
      }
      previous = token;
      return depth + waiting <= DEEPEST && branches <= LONGEST_CHAIN;
    }
  }
}
