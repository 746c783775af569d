package dev.afina.frontend.fortran.scan;

import dev.afina.frontend.fortran.scan.StatementCollector.Sentinel;
import java.util.List;
import java.util.Optional;

/** Finds the statements of free-form source. */
final class FreeForm {
  private FreeForm() {}

  static List<Statement> statements(List<Line> lines) {
    StatementCollector collector = new StatementCollector();
    boolean directiveGoesOn = false;
    for (Line line : lines) {
      String code = line.text().stripLeading();
      if (code.startsWith("!")) {
        Optional<Sentinel> sentinel = Sentinel.of(code);
        if (sentinel.isPresent()) {
          String body = code.substring(sentinel.get().length());
          collector.addDirective(sentinel.get().kind(), line, body, directiveGoesOn);
          directiveGoesOn = body.replaceFirst("!.*", "").strip().endsWith("&");
        }
      } else if (!code.isEmpty() && !line.isForPreprocessor()) {
        int start = line.text().length() - code.length();
        collector.add(line, code.startsWith("&") ? start + 1 : start, line.text().length());
        if (!collector.takeAmpersand()) {
          collector.finish();
        }
      }
    }
    return collector.statements();
  }
}
