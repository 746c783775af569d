package dev.afina.frontend;

import java.util.Optional;

/** Reads a nest again with the loop that follows it, so that the two can be fused. */
public interface RegionExtender {
  RegionExtender NONE = Optional::empty;

  /**
   * The region that has one more loop. It lists no inner sites.
   *
   * <p>Empty if more than comments stand between the two, or if they cannot be read as one.
   */
  Optional<Site.Read> read();
}
