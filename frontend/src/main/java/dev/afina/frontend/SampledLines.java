package dev.afina.frontend;

import java.nio.file.Path;

/** What a profile says of the source. */
public interface SampledLines {
  /** Without a profile. */
  SampledLines NONE = (_, _, _) -> false;

  /** Whether the run has spent time in these lines, or in what they call. */
  boolean hasSamples(Path file, int firstLine, int lastLine);
}
