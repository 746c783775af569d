package dev.afina.frontend.c.write;

import dev.afina.frontend.c.parse.Lexer;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;

/** Collects lines of code, indents them and breaks the long ones. */
final class LineWriter {
  private static final int WIDTH = 100;

  /** However deep the code is, a line has this much room. */
  static final int LEAST_ROOM = 50;

  private static final int TAB_WIDTH = 4;
  private static final String CONTINUATION = "    ";

  /**
   * An open body.
   *
   * @param head the indentation of its statement
   * @param brace the indentation of its closing brace, if it has one
   */
  private record Level(String head, Optional<String> brace) {}

  private final Style style;
  private final StringBuilder text = new StringBuilder();
  private final Deque<Level> levels = new ArrayDeque<>();
  private String indentation;
  private int column;

  /** The length of the text just after the last trailing comment was added. */
  private int afterComment;

  LineWriter(Style style, String indentation) {
    this.style = style;
    this.indentation = indentation;
  }

  /** Adds a line that is never broken. */
  void add(String line) {
    text.append(indentation).append(line).append(style.lineEnd());
  }

  void add(Doc line) {
    add(line, "");
  }

  /** Adds a preprocessor directive, without indentation. */
  void addDirective(Doc directive) {
    startLine("");
    lay(directive, CONTINUATION, 0, " \\");
    text.append(style.lineEnd());
  }

  /** Adds a line, with {@code splice} before each break. */
  void add(Doc line, String splice) {
    startLine(indentation);
    lay(line, indentation + CONTINUATION, 0, splice);
    text.append(style.lineEnd());
  }

  /** Adds whole lines of the author's, indented by {@code depth} more levels. */
  void addVerbatim(String lines, int depth) {
    String added = style.unit().repeat(depth);
    for (String line : lines.split("(?<=\n)", 0)) {
      text.append(line.isBlank() && !line.startsWith(added) ? "" : added).append(line);
    }
  }

  /** Adds the author's {@code code}, whose first line had the indentation {@code old}. */
  void addCopy(String code, String old) {
    addCopy(code, old, old);
  }

  /** As above, where the statement in the code had the indentation {@code statement}. */
  void addCopy(String code, String old, String statement) {
    text.append(code.startsWith("#") && old.isEmpty() ? "" : indentation)
        .append(shifted(code, statement))
        .append(style.lineEnd());
  }

  /** The author's {@code code}, with all lines but its first moved from {@code old} to here. */
  String shifted(String code, String old) {
    return Indentation.moved(code, old, indentation);
  }

  /** Appends a comment to the last line, or puts it on a new line if the last has one already. */
  void addTrailingComment(String comment) {
    if (text.length() == afterComment) {
      add(comment.strip());
    } else {
      text.insert(text.length() - style.lineEnd().length(), comment);
    }
    afterComment = text.length();
  }

  int length() {
    return text.length();
  }

  /** Whether the code from {@code offset} on has {@code name} in it. */
  boolean mentions(String name, int offset) {
    return Lexer.tokens(text.substring(offset)).stream().anyMatch(token -> token.is(name));
  }

  /** Puts the lines that {@code adding} adds at {@code offset}. */
  void insertAt(int offset, Runnable adding) {
    String later = text.substring(offset);
    boolean endsWithComment = text.length() == afterComment;
    text.setLength(offset);
    adding.run();
    text.append(later);
    afterComment = endsWithComment ? text.length() : 0;
  }

  /** Joins the last line, if it starts at {@code offset}, to the one before. */
  void joinAt(int offset) {
    String last = text.substring(offset);
    if (last.indexOf('\n') == last.length() - 1
        && last.startsWith(indentation)
        && !endsInComment(offset)) {
      boolean endsWithComment = text.length() == afterComment;
      text.replace(offset - style.lineEnd().length(), offset + indentation.length(), " ");
      afterComment = endsWithComment ? text.length() : 0;
    }
  }

  private boolean endsInComment(int lineEnd) {
    return text.substring(text.lastIndexOf("\n", lineEnd - 2) + 1, lineEnd).contains("//");
  }

  void addBlank() {
    text.append(style.lineEnd());
  }

  /** Opens a bare block. */
  void open() {
    add("{");
    descend(Optional.of(indentation));
  }

  /** Runs {@code body}, inside a bare block if {@code isBraced}. */
  void inBlockIf(boolean isBraced, Runnable body) {
    if (isBraced) {
      open();
    }
    body.run();
    if (isBraced) {
      close();
    }
  }

  void open(Doc head, boolean isBraced) {
    if (isBraced && !style.braceOnOwnLine()) {
      add(head.between("", style.braceGap() + "{"));
      descend(Optional.of(indentation));
    } else {
      add(head);
      if (isBraced) {
        openOnOwnLine();
      } else {
        descend(Optional.empty());
      }
    }
  }

  /** Opens the body of a statement whose header ends just before this text. */
  void openAfterHead() {
    if (style.braceOnOwnLine()) {
      addBlank();
      openOnOwnLine();
    } else {
      text.append(style.braceGap()).append('{').append(style.lineEnd());
      descend(Optional.of(indentation));
    }
  }

  private void openOnOwnLine() {
    add(style.braceGap() + "{");
    descend(Optional.of(indentation + style.braceGap()));
  }

  private void descend(Optional<String> brace) {
    levels.push(new Level(indentation, brace));
    indentation = brace.orElse(indentation) + style.unit();
  }

  /** Closes one branch and opens the next. Both have braces, or neither has. */
  void reopen(Doc head, boolean isBraced) {
    if (isBraced && !style.braceOnOwnLine()) {
      indentation = levels.pop().head();
      open(head.between("} ", ""), true);
    } else {
      close();
      open(head, isBraced);
    }
  }

  /** Closes a branch, and adds an else whose statement is yet to come. */
  void closeBeforeElse() {
    if (style.braceOnOwnLine()) {
      close();
      add("else");
    } else {
      indentation = levels.pop().head();
      add("} else");
    }
  }

  void close() {
    Level level = levels.pop();
    level.brace().ifPresent(blanks -> text.append(blanks).append('}').append(style.lineEnd()));
    indentation = level.head();
  }

  String text() {
    return text.toString();
  }

  /** Lays out {@code doc}. The {@code following} characters after it must stay on its last line. */
  private void lay(Doc doc, String margin, int following, String splice) {
    switch (doc) {
      case Doc.Text(String word) -> append(word);
      case Doc.Concat(List<Doc> parts) -> {
        for (int index = 0; index < parts.size(); index++) {
          List<Doc> rest = parts.subList(index + 1, parts.size());
          int attached =
              rest.stream()
                  .takeWhile(Doc.Text.class::isInstance)
                  .mapToInt(word -> word.flat().length())
                  .sum();
          lay(parts.get(index), margin, attached + following, splice);
        }
      }
      case Doc.Fill(List<Doc> parts) -> {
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
