package dev.afina.source.fortran.write;

import dev.afina.source.fortran.scan.Listing;
import dev.afina.source.fortran.scan.ScannedFile;
import dev.afina.source.fortran.scan.Statement;
import java.util.List;
import java.util.Locale;

/**
 * How the author lays out code, and what the compiler allows.
 *
 * @param margin the indentation of the nest's first statement
 * @param indent what each level adds to it
 * @param dottedComparisons whether the author writes {@code .lt.} for {@code <}
 */
public record Style(
    ScannedFile file,
    String margin,
    String indent,
    String lineEnd,
    boolean upperCase,
    boolean dottedComparisons) {

  private static final int FIXED_MARGIN = 6;
  private static final int WIDEST_INDENT = 8;

  /** The style of the nest that consists of {@code statements}. */
  public static Style of(Listing listing, List<Statement> statements, ScannedFile file) {
    boolean fixedForm = file.dialect().fixedForm();
    List<String> margins =
        statements.stream()
            .filter(statement -> statement.kind() == Statement.Kind.CODE)
            .map(statement -> margin(listing.lines().get(statement.firstLine()), fixedForm))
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
        fixedForm
            && statements.stream()
                .noneMatch(statement -> statement.text().matches(".*([<>]|[=/]=).*"));
    return new Style(file, margin, indent, listing.lineEnd(), upperCase, dotted);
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

  /** How many columns {@code text} takes up, before or after the preprocessor has seen it. */
  int columns(String text) {
    return Math.max(text.length(), file.macros().expand(text).length());
  }

  /** {@code keywords}, which are given in lower case, in the author's case. */
  String cased(String keywords) {
    return upperCase ? keywords.toUpperCase(Locale.ROOT) : keywords;
  }

  /** The kind number of a default integer. */
  int integerKind() {
    return file.dialect().kinds().integer();
  }
}
