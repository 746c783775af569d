package dev.afina.frontend.fortran.write;

import dev.afina.frontend.fortran.scan.ScannedFile;
import dev.afina.frontend.fortran.scan.SourceLines;
import dev.afina.frontend.fortran.scan.Statement;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * How the author lays out code, and what the compiler allows.
 *
 * @param margin the indentation of the nest's first statement
 * @param indent what each level adds to it
 * @param dottedComparisons whether the author writes {@code .lt.} for {@code <}
 * @param continuationMark for column 6 of fixed form
 */
public record Style(
    ScannedFile file,
    String margin,
    String indent,
    String lineEnd,
    boolean upperCase,
    boolean dottedComparisons,
    char continuationMark) {

  /** The columns before the code in fixed form. */
  static final int FIXED_MARGIN = 6;

  private static final int WIDEST_INDENT = 8;
  private static final int MARK_SEARCH = 500;
  private static final Pattern TAB_FORM = Pattern.compile("[ \\d]{0,5}\t");

  /** The style of the nest that consists of {@code statements}. */
  public static Style of(SourceLines sourceLines, List<Statement> statements, ScannedFile file) {
    boolean fixedForm = file.dialect().fixedForm();
    List<String> margins =
        statements.stream()
            .filter(statement -> statement.isCode())
            .map(statement -> margin(sourceLines.lines().get(statement.firstLine()), fixedForm))
            .toList();
    String margin = margins.getFirst();
    String indent =
        margins.stream()
            .filter(inner -> inner.startsWith(margin) && inner.length() > margin.length())
            .map(inner -> inner.substring(margin.length()))
            .findFirst()
            .filter(added -> added.length() <= WIDEST_INDENT)
            .orElse("  ");
    boolean upperCase = statements.getFirst().text().matches("(?s)([\\w$]+:)?DO.*");
    boolean dotted =
        (fixedForm
                || statements.stream()
                    .anyMatch(
                        statement -> statement.text().matches("(?i).*\\.(eq|ne|[lg][te])\\..*")))
            && statements.stream()
                .noneMatch(statement -> statement.text().matches(".*([<>]|[=/]=).*"));
    return new Style(
        file,
        margin,
        indent,
        sourceLines.lineEnd(),
        upperCase,
        dotted,
        mark(sourceLines, statements));
  }

  /** The mark of the nearest continuation line above the nest's end, unless it is a digit. */
  private static char mark(SourceLines sourceLines, List<Statement> statements) {
    return sourceLines.lines().subList(0, statements.getLast().lastLine() + 1).reversed().stream()
        .limit(MARK_SEARCH)
        .filter(line -> line.startsWith("     ") && line.length() >= FIXED_MARGIN)
        .map(line -> line.charAt(FIXED_MARGIN - 1))
        .filter(mark -> "$+*&>".indexOf(mark) >= 0)
        .findFirst()
        .orElse('&');
  }

  private static String margin(String line, boolean fixedForm) {
    String text = fixedForm ? line.replaceFirst("^[ \\d]{0,5}\t", " ".repeat(FIXED_MARGIN)) : line;
    String margin = text.split("[^ \t\\d]", 2)[0].replaceAll("\\d", " ");
    return fixedForm ? " ".repeat(Math.max(FIXED_MARGIN, margin.length())) : margin;
  }

  boolean fixedForm() {
    return file.dialect().fixedForm();
  }

  /** The last column that any line may reach. */
  int limit() {
    return Math.min(file.dialect().lineLimit(), fixedForm() ? 72 : 132);
  }

  /** How many columns {@code text} takes, before or after preprocessing, whichever is more. */
  int columns(String text) {
    Matcher tab = TAB_FORM.matcher(text);
    int skipped = fixedForm() && tab.lookingAt() ? FIXED_MARGIN - tab.end() : 0;
    return skipped + Math.max(text.length(), file.macros().expand(text).length());
  }

  /** {@code keywords}, which are given in lower case, in the author's case. */
  String cased(String keywords) {
    return upperCase ? keywords.toUpperCase(Locale.ROOT) : keywords;
  }

  /** The kind number of a default integer. */
  int integerKind() {
    return file.dialect().kinds().integer();
  }

  /** For code that stands so many {@code levels} further in. */
  Style indented(int levels) {
    return new Style(
        file,
        new LineWriter(this, levels).margin(),
        indent,
        lineEnd,
        upperCase,
        dottedComparisons,
        continuationMark);
  }
}
