package dev.afina.frontend;

import dev.afina.ir.Origin;
import dev.afina.ir.Reason;
import dev.afina.ir.Refusal;
import java.util.List;
import java.util.function.Supplier;

/** Selects loops by the line on which they begin, counted from 1 in the file on disk. */
public record LineFilter(int firstLine, int lastLine) {
  public static final LineFilter WHOLE_FILE = new LineFilter(1, Integer.MAX_VALUE);

  public static final LineFilter NO_LOOPS = new LineFilter(0, 0);

  private static final String SKIPPED = "out-of-focus";

  public static LineFilter on(int line) {
    return new LineFilter(line, line);
  }

  /** Whether any line from {@code first} through {@code last} is wanted. */
  public boolean meets(int first, int last) {
    return first <= lastLine && firstLine <= last;
  }

  /** The site from {@code reader}, or an unread one if it refuses or the loop is not wanted. */
  public Site read(Origin loop, int loopEnd, List<Site> inner, Supplier<Site> reader) {
    if (!meets(loop.line(), loop.line())) {
      return new Site.Unread(
          loop, new Reason(loop, SKIPPED, "this loop was not asked for"), loopEnd, inner);
    }
    try {
      return reader.get();
    } catch (Refusal refusal) {
      return new Site.Unread(loop, refusal.reason(), loopEnd, inner);
    }
  }

  /** Whether {@code site} is a loop that is not wanted, in a nest with one that is. */
  public static boolean wasSkipped(Site site) {
    return site instanceof Site.Unread unread && unread.reason().id().equals(SKIPPED);
  }
}
