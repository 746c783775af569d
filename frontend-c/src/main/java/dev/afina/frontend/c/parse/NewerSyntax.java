package dev.afina.frontend.c.parse;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Rewrites what CDT cannot parse into what it can, so that no offset changes. */
public final class NewerSyntax {
  /** The function that a generic selection seems to call, with each association as a cast. */
  public static final String GENERIC = "_Generic";

  /** Attributes that change neither a type nor what a statement does. */
  private static final String HARMLESS =
      "\\s*+(?:(?:gnu|clang)::)?_*(?:maybe_unused|nodiscard|deprecated|fallthrough|noreturn|unused|used|noinline|noclone|always_inline|flatten|hot|cold|aligned)_*(?:\\([^()\\n]*+\\))?\\s*+";

  private static final Pattern ATTRIBUTES =
      Pattern.compile("\\[\\[%1$s(?:,%1$s)*+]]".formatted(HARMLESS));

  private static final String GAP = "(?:[ \\t]|\\\\\\r?\\n)";

  /** A selection by a macro's parameter among plain names, whose arguments follow it. */
  private static final Pattern SELECTION =
      Pattern.compile(
          "(?<=_Generic)%1$s*+\\(%1$s*+\\(?\\w++\\)?(?:%1$s*+,%1$s++\\w[\\w ]*+:%1$s*+\\w++)++%1$s*+\\)(?=%1$s*+\\()"
              .formatted(GAP));

  private static final Pattern ASSOCIATION = Pattern.compile("[ \\t](\\w[\\w ]*+):");

  private NewerSyntax() {}

  static char[] forParser(String text) {
    String plain =
        text.contains("[[")
            ? ATTRIBUTES.matcher(text).replaceAll(found -> blank(found.group()))
            : text;
    return (plain.contains(GENERIC)
            ? SELECTION
                .matcher(plain)
                .replaceAll(found -> Matcher.quoteReplacement(asCasts(found.group())))
            : plain)
        .toCharArray();
  }

  private static String asCasts(String selection) {
    return ASSOCIATION
        .matcher(selection)
        .replaceAll(found ->
            found.group(1).strip().equals("default")
                ? blank(found.group())
                : "(" + found.group(1) + ")");
  }

  private static String blank(String text) {
    return text.replaceAll("[^\\r\\n]", " ");
  }
}
