package dev.afina.frontend.c.parse;

import dev.afina.exec.BadInput;
import java.nio.file.Path;

/** Refuses text that is nested so deeply that the backtracking parser would take minutes. */
final class NestingLimit {
  static final int DEEPEST = 1000;

  /** Generated code has long chains of {@code else if}, which cost less than other nesting. */
  static final int LONGEST_CHAIN = 5000;

  private NestingLimit() {}

  /**
   * Checks the parentheses in unexpanded text, since macro arguments and #if conditions nest too.
   */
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

  static BadInput exceeded(String place) {
    return new BadInput(
        "too-deep",
        "%s: the code is nested too deeply; the limit is %d levels, or %d branches of else if"
            .formatted(place, DEEPEST, LONGEST_CHAIN));
  }
}
