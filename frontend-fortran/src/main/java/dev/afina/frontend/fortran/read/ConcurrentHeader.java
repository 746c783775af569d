package dev.afina.frontend.fortran.read;

import dev.afina.frontend.fortran.parse.Action;
import dev.afina.frontend.fortran.parse.Term;
import dev.afina.frontend.fortran.parse.TermParser;
import dev.afina.frontend.fortran.scan.Brackets;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The header of a {@code do concurrent} or a {@code forall}.
 *
 * @param indices each as the header of a counted loop
 */
record ConcurrentHeader(List<Action.Do> indices, Optional<Term> mask) {
  private static final Pattern INDEX = Pattern.compile("([A-Za-z][\\w$]*)=(?!=)(.*)");

  /** Empty for another kind of loop, and for a header with a type or with locality clauses. */
  static Optional<ConcurrentHeader> of(Action.Do header) {
    return of(header.concurrent() ? header.control().getFirst().spelled() : "");
  }

  /** The same for a {@code text} that ends with the header's parentheses. */
  static Optional<ConcurrentHeader> of(String text) {
    int open = text.indexOf('(');
    if (open < 0 || Brackets.skip(text, open) < text.length() || text.contains("::")) {
      return Optional.empty();
    }
    List<Action.Do> indices = new ArrayList<>();
    Optional<Term> mask = Optional.empty();
    String items = text.substring(open + 1, Math.max(open + 1, text.length() - 1));
    for (String item : Brackets.split(items, ",")) {
      Matcher index = INDEX.matcher(item);
      List<String> range = index.matches() ? Brackets.split(index.group(2), ":") : List.of();
      if (range.size() > 1) {
        List<Term> control = range.stream().map(TermParser::parse).toList();
        indices.add(new Action.Do("", 0, index.group(1), control, false));
      } else {
        mask = Optional.of(TermParser.parse(item));
      }
    }
    return indices.isEmpty() ? Optional.empty() : Optional.of(new ConcurrentHeader(indices, mask));
  }

  /** The names of the counters of a loop of any kind. */
  static List<String> counters(Action.Do header) {
    return of(header).map(ConcurrentHeader::indices).orElse(List.of(header)).stream()
        .map(Action.Do::counter)
        .toList();
  }
}
