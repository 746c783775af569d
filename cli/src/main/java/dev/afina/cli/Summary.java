package dev.afina.cli;

import java.util.List;

/** How an engine's work is told at its end. */
sealed interface Summary permits TuneSummary, JvmSummary, LayoutSummary {
  List<String> lines();

  /** The shell lines that put the winner to use; none without one. */
  List<String> next();
}
