package dev.afina.loops.search;

/** What the search spends its time on. */
enum Stage {
  /** Plans of different shapes. */
  OPENING,
  /** The sizes and factors of the leading plan. */
  REFINING,
  /** More timings of leaders that are close. */
  SETTLING;

  /** The stage when the share {@code spent} of the search's time has gone. */
  static Stage after(double spent) {
    return spent < 0.55 ? OPENING : spent < 0.8 ? REFINING : SETTLING;
  }
}
