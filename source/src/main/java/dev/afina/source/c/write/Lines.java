package dev.afina.source.c.write;

import java.util.List;

/** Collects lines of code, indents them and breaks the long ones. */
final class Lines {
  private static final int WIDTH = 100;

  /** However deep the code is, a line has this much room. */
  private static final int LEAST_ROOM = 50;

  private static final int TAB_WIDTH = 4;
  private static final String CONTINUATION = "    ";

  private final Style style;
  private final StringBuilder text = new StringBuilder();
  private String indentation;
  private int column;

  Lines(Style style, String indentation) {
    this.style = style;
    this.indentation = indentation;
  }

  /** Adds a line that is never broken. */
  void add(String line) {
    text.append(indentation).append(line).append(style.lineEnd());
  }

  void add(Phrase line) {
    add(line, "");
  }

  /** Adds a line, with {@code splice} before each break. */
  void add(Phrase line, String splice) {
    startLine(indentation);
    lay(line, indentation + CONTINUATION, 0, splice);
    text.append(style.lineEnd());
  }

  /**
   * Adds whole lines of the author's, one level deeper than they were for each of {@code depth}.
   */
  void addVerbatim(String lines, int depth) {
    String added = style.unit().repeat(depth);
    for (String line : lines.split("(?<=\n)", 0)) {
      text.append(line.isBlank() && !line.startsWith(added) ? "" : added).append(line);
    }
  }

  /** Opens a block that is no statement's body. */
  void open() {
    add("{");
    indentation += style.unit();
  }

  void open(Phrase head) {
    if (style.braceOnOwnLine()) {
      add(head);
      open();
    } else {
      add(head.between("", " {"));
      indentation += style.unit();
    }
  }

  /** Closes one branch and opens the next. */
  void reopen(Phrase head) {
    if (style.braceOnOwnLine()) {
      close();
      open(head);
    } else {
      outdent();
      open(head.between("} ", ""));
    }
  }

  void close() {
    outdent();
    add("}");
  }

  String text() {
    return text.toString();
  }

  private void outdent() {
    indentation = indentation.substring(0, indentation.length() - style.unit().length());
  }

  /** Lays out {@code phrase}, after which {@code following} characters cannot be broken off. */
  private void lay(Phrase phrase, String margin, int following, String splice) {
    switch (phrase) {
      case Phrase.Word(String word) -> append(word);
      case Phrase.Run(List<Phrase> parts) -> {
        for (int index = 0; index < parts.size(); index++) {
          List<Phrase> rest = parts.subList(index + 1, parts.size());
          int attached =
              rest.stream()
                  .takeWhile(Phrase.Word.class::isInstance)
                  .mapToInt(word -> word.flat().length())
                  .sum();
          lay(parts.get(index), margin, attached + following, splice);
        }
      }
      case Phrase.Chain(List<Phrase> parts) -> {
        for (int index = 0; index < parts.size(); index++) {
          int attached = index + 1 == parts.size() ? following : splice.length();
          int end = column + 1 + parts.get(index).flat().length() + attached;
          if (index > 0
              && end > Math.max(WIDTH, widthOf(indentation) + LEAST_ROOM)
              && column > widthOf(margin)) {
            text.append(splice).append(style.lineEnd());
            startLine(margin);
          } else if (index > 0) {
            append(" ");
          }
          lay(
              parts.get(index),
              index == 0 && column <= widthOf(indentation) ? margin : margin + "  ",
              attached,
              splice);
        }
      }
    }
  }

  private void startLine(String margin) {
    text.append(margin);
    column = widthOf(margin);
  }

  private void append(String word) {
    text.append(word);
    column += word.length();
  }

  private static int widthOf(String blanks) {
    return blanks.chars().map(blank -> blank == '\t' ? TAB_WIDTH : 1).sum();
  }
}
