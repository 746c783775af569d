package dev.afina.agent.setup;

/** What the agent does. */
public enum Mode {
  /** Counts calls. */
  COUNTER,
  /** Times calls. */
  TRAINING,
  /** Asks a server how the hot methods are to be compiled. */
  ML,
  /** Runs hot loops in new versions. */
  SPECULATE
}
