package dev.afina.transform.lanes;

/**
 * The choices from which a version in lanes follows.
 *
 * @param axis which parallel axis fills the lanes: 0 for that with the shortest strides
 * @param width how many iterations run side by side
 * @param packs whether arrays are copied into buffers in which the lanes are neighbours
 * @param cutsAtCalls whether a call that may not be vectorized gets a loop of its own
 * @param specializes whether a strip whose lanes all choose the same indices has code of its own
 */
public record LaneChoices(
    int axis, int width, boolean packs, boolean cutsAtCalls, boolean specializes, boolean threads) {
  /** For the few iterations that were peeled. */
  LaneChoices forEdges() {
    return new LaneChoices(axis, 4, false, false, false, false);
  }
}
