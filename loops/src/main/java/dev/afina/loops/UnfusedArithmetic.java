package dev.afina.loops;

import dev.afina.build.Source;
import dev.afina.frontend.Language;

/**
 * Keeps gcc from fusing multiplications and additions in one file. Fortran has no such directive.
 */
public final class UnfusedArithmetic {
  /** Before release 12, this pragma also dropped flags of the command line. */
  private static final String PRAGMA =
      """
      #if __GNUC__ >= 12 && !defined __clang__ /* afina: the tuned loops must round as the original's did */
      #pragma GCC optimize("fp-contract=off")
      #endif
      """;

  private static final String BYTE_ORDER_MARK = "\u00ef\u00bb\u00bf";

  private UnfusedArithmetic() {}

  /** For the new {@code text} of {@code source}. */
  public static String in(Source source, String text) {
    if (source.language() == Language.FORTRAN
        || text.contains(PRAGMA.lines().findFirst().orElseThrow())) {
      return text;
    }
    int start = text.startsWith(BYTE_ORDER_MARK) ? BYTE_ORDER_MARK.length() : 0;
    return text.substring(0, start)
        + PRAGMA.replace("\n", source.file().lineEnd())
        + text.substring(start);
  }
}
