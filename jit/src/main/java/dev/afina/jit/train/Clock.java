package dev.afina.jit.train;

/** What measures a method's run time. */
public enum Clock {
  /** The flight recorder's samples: a method's own time, with its inlining undisturbed. */
  SAMPLES,
  /** The agent's timers on every call, whose times include those of the callees. */
  TIMERS,
  /** The same timers, turned on and off by the sampler. */
  SAMPLER
}
