package dev.afina.bench;

import java.io.IOException;
import java.util.List;

/**
 * Counts a program's taken branches, mispredicted ones, and misses of the first instruction cache.
 */
interface EventCounter {
  List<Double> eventsOf(List<String> program) throws IOException, InterruptedException;
}
