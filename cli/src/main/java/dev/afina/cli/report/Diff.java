package dev.afina.cli.report;

import java.util.List;

/** One change to a file, before and after, side by side. */
public record Diff(String place, String reason, List<Row> rows) implements Block {
  /** A line. Its {@code number} is empty where only the other side has one. */
  public record Line(String number, String text, boolean changed) {
    static final Line NONE = new Line("", "", false);
  }

  /** What stands side by side. */
  public record Row(Line before, Line after) {}

  @Override
  public boolean isEmpty() {
    return rows.isEmpty();
  }
}
