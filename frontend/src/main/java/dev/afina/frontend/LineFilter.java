package dev.afina.frontend;

import dev.afina.ir.Origin;
import dev.afina.ir.Reason;
import java.util.List;

/** The lines, counted from 1 as they are on disk, on which the loops that a caller wants begin. */
public record LineFilter(int firstLine, int lastLine) {
  public static final LineFilter WHOLE_FILE = new LineFilter(1, Integer.MAX_VALUE);

  private static final String SKIPPED = "out-of-focus";

  public static LineFilter on(int line) {
    return new LineFilter(line, line);
  }

  /** Whether any line from {@code first} through {@code last} is wanted. */
  public boolean meets(int first, int last) {
    return first <= lastLine && firstLine <= last;
  }

  public boolean wants(Origin loop) {
    return meets(loop.line(), loop.line());
  }

  /** A loop that is not wanted, but stands in one nest with a loop that is. */
  public static Site skipped(Origin origin, int lastLine, List<Site> inner) {
    return new Site.Unread(
        origin, new Reason(origin, SKIPPED, "this loop was not asked for"), lastLine, inner);
  }

  public static boolean wasSkipped(Site site) {
    return site instanceof Site.Unread unread && unread.reason().id().equals(SKIPPED);
  }
}
