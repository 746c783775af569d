package dev.afina.frontend.c.parse;

import java.nio.file.Path;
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

/** GNU C, with the nesting depth of the expanded tokens checked before they are parsed. */
final class LimitedLanguage extends GCCLanguage {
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
              place.getContextInclusionStatement() == null ? file.toString() : place.getFileName();
          throw NestingLimit.exceeded(name + ":" + place.getStartingLineNumber());
        }
        return token;
      }
    };
  }
}
