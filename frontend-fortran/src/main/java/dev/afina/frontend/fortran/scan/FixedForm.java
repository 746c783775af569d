package dev.afina.frontend.fortran.scan;

import dev.afina.frontend.fortran.scan.StatementCollector.Sentinel;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds the statements of fixed-form source, with or without tabs. */
final class FixedForm {
  private static final int MARK_COLUMN = 5;
  private static final Pattern TAB_FORM = Pattern.compile("([ \\d]{0,5})\t([1-9])?");

  private final StatementCollector collector = new StatementCollector();
  private final int lineLimit;

  private FixedForm(int lineLimit) {
    this.lineLimit = lineLimit;
  }

  static List<Statement> statements(List<Line> lines, int lineLimit) {
    FixedForm form = new FixedForm(lineLimit);
    lines.forEach(form::add);
    return form.collector.statements();
  }

  private void add(Line line) {
    String text = line.text().substring(0, Math.min(line.text().length(), lineLimit));
    if (text.isBlank() || line.isForPreprocessor()) {
      return;
    }
    if ("Cc*!Dd".indexOf(text.charAt(0)) >= 0) {
      addComment(line, text);
      return;
    }
    Matcher tab = TAB_FORM.matcher(text);
    boolean tabbed = tab.lookingAt();
    String code = text.stripLeading();
    if (code.startsWith("!") && (tabbed || text.length() - code.length() != MARK_COLUMN)) {
      return;
    }
    if (!(tabbed ? tab.group(2) != null : isContinuation(text))) {
      collector.finish();
      collector.add(line, 0, tabbed ? tab.end(1) : Math.min(MARK_COLUMN, text.length()));
    }
    int start = tabbed ? tab.end() : MARK_COLUMN + 1;
    collector.add(line, start, Math.min(line.text().length(), start + lineLimit - MARK_COLUMN - 1));
  }

  private void addComment(Line line, String text) {
    Optional<Sentinel> found =
        Character.toLowerCase(text.charAt(0)) == 'd'
            ? Optional.of(new Sentinel(Statement.Kind.CONDITIONAL, 1))
            : Sentinel.of(text);
    found.ifPresent(sentinel -> {
      boolean continues = isContinuation(text);
      if (!continues) {
        collector.finish();
      }
      String body = text.substring(continues ? MARK_COLUMN + 1 : sentinel.length());
      collector.addDirective(sentinel.kind(), line, body, continues);
    });
  }

  private static boolean isContinuation(String text) {
    return text.length() > MARK_COLUMN && " 0\t".indexOf(text.charAt(MARK_COLUMN)) < 0;
  }
}
