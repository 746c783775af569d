package dev.afina.agent.chunk;

import java.util.List;

/**
 * A set of rows by identity. It holds their places, since storing references costs the collector's
 * barriers.
 */
final class RowSet {
  private final List<Object> rows;

  /** Open addressing. An entry is a place in {@code rows} plus 1, or 0. */
  private final int[] table;

  private boolean hasTwins;

  RowSet(List<Object> rows) {
    this.rows = rows;
    table = new int[4 * Integer.highestOneBit(Math.max(1, rows.size()))];
    for (int place = 0; place < rows.size(); place++) {
      int entry = entryFor(rows.get(place));
      hasTwins |= table[entry] != 0;
      table[entry] = place + 1;
    }
  }

  boolean hasTwins() {
    return hasTwins;
  }

  @SuppressWarnings("ReferenceEquality") // Identity is the point.
  boolean contains(Object row) {
    return rows.size() == 1 ? rows.get(0) == row : table[entryFor(row)] != 0;
  }

  @SuppressWarnings("ReferenceEquality") // Identity is the point.
  private int entryFor(Object row) {
    int entry = System.identityHashCode(row) & (table.length - 1);
    while (table[entry] != 0 && rows.get(table[entry] - 1) != row) {
      entry = (entry + 1) & (table.length - 1);
    }
    return entry;
  }
}
