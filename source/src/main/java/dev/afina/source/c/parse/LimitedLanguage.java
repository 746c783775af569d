package dev.afina.source.c.parse;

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

/** GNU C, in which each expanded token is held to the {@link NestingLimit} before it is parsed. */
final class LimitedLanguage extends GCCLanguage {
  private final Path file;

  /** For each open bracket, the operators before it that still wait for their operand. */
  private final Deque<Integer> open = new ArrayDeque<>();

  private int depth;
  private int waiting;

  /** Whether a parenthesis here would end a cast, which waits as an operator does. */
  private boolean endsType;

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
        count(token.getType());
        if (depth + waiting > NestingLimit.DEEPEST) {
          IASTFileLocation place =
              getLocationResolver().getMappedFileLocation(token.getOffset(), 0);
          throw NestingLimit.exceeded(
              place == null
                  ? file.toString()
                  : place.getFileName() + ":" + place.getStartingLineNumber());
        }
        return token;
      }
    };
  }

  private void count(int token) {
    boolean followsType = endsType;
    endsType &= token == IToken.tSTAR;
    switch (token) {
      case IToken.tLPAREN, IToken.tLBRACKET, IToken.tLBRACE -> {
        open.push(waiting);
        depth += waiting + 1;
        waiting = 0;
      }
      case IToken.tRPAREN, IToken.tRBRACKET, IToken.tRBRACE -> {
        if (!open.isEmpty()) {
          int before = open.pop();
          depth -= before + 1;
          waiting = token == IToken.tRPAREN && followsType ? before + 1 : 0;
        }
      }
      case IToken.tPLUS,
          IToken.tMINUS,
          IToken.tSTAR,
          IToken.tAMPER,
          IToken.tNOT,
          IToken.tBITCOMPLEMENT,
          IToken.tINCR,
          IToken.tDECR,
          IToken.t_sizeof,
          IToken.t_do ->
          waiting++;
      case IToken.t_void,
          IToken.t_char,
          IToken.t_short,
          IToken.t_int,
          IToken.t_long,
          IToken.t_float,
          IToken.t_double,
          IToken.t_unsigned -> {
        waiting = 0;
        endsType = true;
      }
      default -> waiting = 0;
    }
  }
}
