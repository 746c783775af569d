package dev.afina.tuner.compare;

import java.util.Set;

/** Whether two lines that are not the same are close enough. */
interface LineTest {
  LineTest NEVER = (_, _, _) -> false;

  /** The fields in {@code masked} do not count. */
  boolean accepts(Line expected, Line actual, Set<Integer> masked);
}
