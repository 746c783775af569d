package dev.afina.frontend.fortran.scan;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The prefix that makes a comment a directive or conditional code, such as {@code !$omp}. */
record Sentinel(Statement.Kind kind, int length) {
  private static final Pattern PATTERN =
      Pattern.compile("(?i).(?:(\\$omp)|(\\$acc)|((?:gcc|dir|dec)\\$)|\\$(?=[\\s&\\d]))");

  /** The sentinel of {@code comment}, which starts with its comment character. */
  static Optional<Sentinel> of(String comment) {
    Matcher matcher = PATTERN.matcher(comment);
    return matcher.lookingAt()
        ? Optional.of(new Sentinel(kindOf(matcher), matcher.end()))
        : Optional.empty();
  }

  private static Statement.Kind kindOf(Matcher matcher) {
    if (matcher.group(1) != null) {
      return Statement.Kind.OPEN_MP;
    }
    if (matcher.group(2) != null) {
      return Statement.Kind.OPEN_ACC;
    }
    return matcher.group(3) != null ? Statement.Kind.HINT : Statement.Kind.CONDITIONAL;
  }
}
