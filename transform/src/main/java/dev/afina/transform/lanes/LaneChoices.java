package dev.afina.transform.lanes;

import dev.afina.transform.program.LiveSections;

/**
 * The choices from which a version in lanes follows.
 *
 * @param axis which parallel axis fills the lanes: 0 for that with the shortest strides
 * @param width how many iterations run side by side
 * @param packs whether arrays are copied into buffers in which the lanes are neighbours
 * @param cutsAtCalls whether a call that may not be vectorized gets a loop of its own
 * @param specializes whether a strip whose lanes all choose the same indices has code of its own
 * @param rows if not 0, the nests take turns, each with so many iterations of its outer loop
 * @param live outside these sections, the stores to a global array are dropped
 */
public record LaneChoices(
    int axis,
    int width,
    boolean packs,
    boolean cutsAtCalls,
    boolean specializes,
    boolean threads,
    int rows,
    LiveSections live) {
  /** For the few iterations that were peeled. */
  LaneChoices forEdges() {
    return new LaneChoices(axis, 4, false, false, false, false, 0, LiveSections.UNKNOWN);
  }
}
