package dev.afina.frontend.c.write;

import dev.afina.frontend.c.parse.ParsedFile;
import dev.afina.frontend.c.parse.Token;
import dev.afina.frontend.c.sourcemap.Fragment;
import dev.afina.frontend.c.sourcemap.SourceMap;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Writes each comment of the replaced text again, as near to its code as possible. */
final class Comments {
  static final Pattern COMMENT = Pattern.compile("(?s)/\\*.*?\\*/|//(?:\\\\\\r?\\n|[^\\r\\n])*+");
  private static final Pattern BLANK_LINE = Pattern.compile("([ \\t\\r]*+\\n){2}");
  private static final Pattern AFTER_BLANK_LINE = Pattern.compile("\\n[ \\t\\r]*\\n[ \\t]*\\z");

  /**
   * A comment, or a pragma that has no effect.
   *
   * @param trails whether code stands before it on its line
   * @param anchor the end of that code, or else the start of the code after it
   */
  private record Comment(int start, int end, boolean trails, int anchor) {}

  private final ParsedFile file;
  private final String text;
  private final List<Comment> all = new ArrayList<>();
  private final Set<Comment> written = new HashSet<>();
  private final Set<Comment> copied = new HashSet<>();

  /** The comments that the dry run did not place. */
  private final List<Comment> orphans = new ArrayList<>();

  Comments(SourceMap sourceMap, Placement placement) {
    this.file = sourceMap.file();
    this.text = file.text();
    List<Token> tokens = file.tokensBetween(placement.start(), placement.end());
    List<Token> code = tokens.stream().filter(token -> !sourceMap.pragmas().isNoOp(token)).toList();
    for (int index = 0; index < code.size(); index++) {
      int next = index + 1 < code.size() ? code.get(index + 1).start() : placement.end();
      findBetween(code.get(index).end(), next);
    }
  }

  private void findBetween(int codeEnd, int codeStart) {
    int from = codeEnd;
    for (Token pragma : file.tokensBetween(codeEnd, codeStart)) {
      findComments(from, pragma.start(), codeEnd, codeStart);
      all.add(new Comment(pragma.start(), pragma.end(), false, codeStart));
      from = pragma.end();
    }
    findComments(from, codeStart, codeEnd, codeStart);
  }

  private void findComments(int from, int to, int codeEnd, int codeStart) {
    Matcher comment = COMMENT.matcher(text).region(from, to);
    while (comment.find()) {
      boolean trails = Style.lineStart(text, comment.start()) < codeEnd;
      all.add(new Comment(comment.start(), comment.end(), trails, trails ? codeEnd : codeStart));
    }
  }

  static String strippedFrom(String code) {
    return COMMENT.matcher(code).replaceAll(" ");
  }

  /** The comments in {@code code}, in a form that other code may follow. */
  static String onlyOf(String code, String lineEnd) {
    return COMMENT
        .matcher(code)
        .results()
        .map(comment -> " " + comment.group() + (comment.group().startsWith("//") ? lineEnd : " "))
        .collect(Collectors.joining());
  }

  boolean isEmpty() {
    return all.isEmpty();
  }

  void startOver() {
    all.stream()
        .filter(one -> !written.contains(one) && !copied.contains(one))
        .forEach(orphans::add);
    written.clear();
  }

  void noteCopied(int start, int end) {
    all.stream().filter(one -> start <= one.start() && one.end() <= end).forEach(copied::add);
  }

  /** Writes the comments above {@code fragment}, and any blank line before them unless first. */
  void writeAbove(Fragment fragment, boolean isFirst, LineWriter lines) {
    List<Comment> own = anchoredAt(fragment.start(), false);
    int top = own.isEmpty() ? fragment.start() : own.getFirst().start();
    int codeEnd = file.tokens().get(file.tokenIndex(top) - 1).end();
    if (!isFirst && AFTER_BLANK_LINE.matcher(text).region(codeEnd, top).find()) {
      lines.addBlank();
    }
    writeOrphans(0, fragment.start(), lines);
    for (Comment comment : own) {
      if (writeAlone(comment, lines)
          && BLANK_LINE.matcher(text).region(comment.end(), text.length()).lookingAt()) {
        lines.addBlank();
      }
    }
  }

  boolean anyTrails(int codeEnd) {
    return !anchoredAt(codeEnd, true).isEmpty();
  }

  /** Appends to the last line the comments that followed the code which ends at {@code codeEnd}. */
  void writeTrailing(int codeEnd, LineWriter lines) {
    List<Comment> own = anchoredAt(codeEnd, true);
    if (!own.isEmpty() && written.addAll(own)) {
      lines.addTrailingComment(
          lines.shifted(
              text.substring(codeEnd, own.getLast().end()), Style.indentationAt(text, codeEnd)));
    }
  }

  /** Writes the comments between two offsets whose statements are gone. */
  void writeOrphans(int start, int end, LineWriter lines) {
    orphans.stream()
        .filter(orphan -> start <= orphan.start() && orphan.start() < end)
        .forEach(orphan -> writeAlone(orphan, lines));
  }

  /** Returns whether {@code comment} had yet to be written. */
  private boolean writeAlone(Comment comment, LineWriter lines) {
    boolean isNew = written.add(comment);
    if (isNew) {
      lines.addCopy(
          text.substring(comment.start(), comment.end()),
          Style.indentationAt(text, comment.start()));
    }
    return isNew;
  }

  private List<Comment> anchoredAt(int anchor, boolean trails) {
    return all.stream().filter(one -> one.anchor() == anchor && one.trails() == trails).toList();
  }
}
