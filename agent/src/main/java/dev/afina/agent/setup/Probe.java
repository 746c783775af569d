package dev.afina.agent.setup;

/** What is put into a method. */
public enum Probe {
  COUNTER,
  /** Times every call. */
  TIMER,
  /** Times a few calls while the sampler is on. */
  SAMPLER
}
