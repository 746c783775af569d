package dev.afina.frontend.c.write;

import dev.afina.frontend.c.parse.ParsedFile;
import dev.afina.frontend.c.parse.Syntax;
import dev.afina.frontend.c.parse.UnitText;
import dev.afina.frontend.text.SourceFile;
import org.eclipse.cdt.core.dom.ast.IASTCompoundStatement;
import org.eclipse.cdt.core.dom.ast.IASTStatement;

/** Where a nest stands in a C or C++ file, and how code is written there. */
public final class NestText {
  final UnitText source;
  final Style style;
  final Placement placement;
  final Dialect dialect;

  /**
   * The text that new code replaces.
   *
   * @param start of its pragmas, or else of its first statement
   * @param parent where the statement around it starts
   * @param isSoleStatement whether it is the body of an if, a loop or a label, without braces
   */
  public record Extent(int start, int statement, int end, int parent, boolean isSoleStatement) {

    static Extent of(IASTStatement nest, int start, int end) {
      return new Extent(
          start,
          Syntax.start(nest),
          end,
          Syntax.start(nest.getParent()),
          !(nest.getParent() instanceof IASTCompoundStatement));
    }
  }

  private NestText(UnitText source, Style style, Extent extent, Dialect dialect) {
    this.source = source;
    this.style = style;
    this.dialect = dialect;
    placement = Placement.of(source.text(), extent, style);
  }

  /** For the text between two offsets, which starts with {@code nest} or with its pragmas. */
  public static NestText inC(ParsedFile file, IASTStatement nest, int start, int end) {
    return new NestText(
        file.source(), Style.of(file, nest), Extent.of(nest, start, end), Dialect.of(file, nest));
  }

  public static NestText inCxx(SourceFile file, Extent extent) {
    return new NestText(
        UnitText.of(file),
        Style.ofLines(
            file.text().substring(Style.lineStart(file.text(), extent.parent()), extent.end()),
            file.lineEnd()),
        extent,
        Dialect.CXX);
  }
}
