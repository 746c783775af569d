package dev.afina.agent.chunk;

/** The result of giving a chunk to a version. */
public sealed interface Outcome permits Outcome.Success, Miss, Mismatch, ShadowRun {
  /** The version ran the chunk, or matched the original. A constant, as the heap may be full. */
  enum Success implements Outcome {
    SUCCESS
  }
}
