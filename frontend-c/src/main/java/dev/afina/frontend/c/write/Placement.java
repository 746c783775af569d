package dev.afina.frontend.c.write;

import dev.afina.frontend.c.parse.UnitText;
import dev.afina.frontend.text.Edit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The whole lines that a nest occupies in its file. Code that shares a line with the nest is moved
 * to a line of its own.
 *
 * @param before the line end to put after such code before the nest
 * @param after the indentation for such code after the nest
 * @param original the nest's lines, with its pragmas and any comment that ends its last line
 * @param isSoleStatement whether it is the body of an if, a loop or a label, without braces
 */
record Placement(
    int start,
    int end,
    String before,
    String after,
    String indentation,
    String original,
    boolean isSoleStatement) {
  private static final Pattern REST_OF_LINE =
      Pattern.compile(
          "(?:[ \\t]++|/\\*(?:(?!\\*/)[^\\n])*+\\*/)*+(?://[^\\n]*+(?<!\\\\|\\\\\\r))?\\r?\\n");

  static Placement of(String text, NestText.Extent extent, Style style) {
    int first = extent.start();
    int last = extent.end();
    boolean isSoleStatement = extent.isSoleStatement();
    String indentation = Style.indentationAt(text, extent.statement());
    int start = Style.lineStart(text, first);
    String before = "";
    String head = text.substring(start, first);
    if (!head.isBlank()) {
      start += head.stripTrailing().length();
      before = style.lineEnd();
      indentation += extent.parent() >= Style.lineStart(text, first) ? style.unit() : "";
      head = indentation;
    }

    Matcher rest = REST_OF_LINE.matcher(text).region(last, text.length());
    if (rest.lookingAt()) {
      return new Placement(
          start,
          rest.end(),
          before,
          "",
          indentation,
          head + text.substring(first, rest.end()),
          isSoleStatement);
    }
    String original = head + text.substring(first, last) + style.lineEnd();
    int next = text.length() - text.substring(last).stripLeading().length();
    // A loop that follows may be edited too, and its edit then covers the blanks before it.
    return text.startsWith("for", next)
        ? new Placement(start, last, before, "", indentation, original, isSoleStatement)
        : new Placement(
            start,
            next,
            before,
            Style.indentationAt(text, first),
            indentation,
            original,
            isSoleStatement);
  }

  Edit replacedBy(LineWriter lines, UnitText source) {
    return source.edit(start, end, before + lines.text() + after);
  }
}
