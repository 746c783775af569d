package dev.afina.agent.chunk;

/** What came of giving a chunk to a version. */
public sealed interface Outcome permits Outcome.Success, Miss, Mismatch, ShadowRun {
  /** It ran the chunk, or agreed with the original. A constant, since the heap may be full. */
  enum Success implements Outcome {
    SUCCESS
  }
}
