package dev.afina.polyhedral;

import java.util.OptionalInt;
import java.util.Set;

/**
 * What the user asks of {@code afina optimize}. Whichever parts are legal are applied.
 *
 * @param tileSize the size of every tile; empty for sizes that suit the machine
 */
public record Request(Set<Option> options, OptionalInt tileSize) {
  /** Pluto's options. */
  public enum Option {
    TILE,
    L2_TILE,
    INTRA_TILE,
    PARALLEL,
    NO_FUSE,
    SMART_FUSE,
    MAX_FUSE,
    READ_AFTER_READ,
    LAST_WRITER,
    INDEX_SET_SPLITTING,
    DIAMOND_TILE,
    PART_DIAMOND_TILE
  }

  public Request {
    options = Set.copyOf(options);
  }

  public boolean has(Option option) {
    return options.contains(option);
  }

  public boolean tiles() {
    return tileSize.isPresent() || has(Option.TILE) || has(Option.L2_TILE) || tilesInDiamonds();
  }

  boolean tilesInDiamonds() {
    return has(Option.DIAMOND_TILE) || has(Option.PART_DIAMOND_TILE);
  }

  /** Whether neighbouring nests are to be taken together. */
  public boolean fusesNests() {
    return has(Option.SMART_FUSE) || has(Option.MAX_FUSE);
  }
}
