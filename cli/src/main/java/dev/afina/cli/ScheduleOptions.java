package dev.afina.cli;

import dev.afina.exec.BadInput;
import dev.afina.polyhedral.Request;
import java.util.EnumSet;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of {@code optimize} that choose a schedule. They have Pluto's names. */
final class ScheduleOptions {
  private static final int MAX_TILE_SIZE = 65_536;

  @Option(names = "--tile", description = "Tile the loops, with sizes that suit this machine.")
  private boolean tile;

  @Option(names = "--tile-size", paramLabel = "N", description = "Tile every loop by N.")
  private @Nullable Integer tileSize;

  @Option(names = "--l2tile", description = "Tile the tiles again, for the next cache.")
  private boolean l2Tile;

  @Option(names = "--intratileopt", description = "Order the loops in a tile by their strides.")
  private boolean intraTile;

  @Option(names = "--parallel", description = "Share a loop or a wavefront among OpenMP threads.")
  private boolean parallel;

  @Option(names = "--nofuse", description = "Split loops wherever that is legal.")
  private boolean noFuse;

  @Option(names = "--smartfuse", description = "Fuse equally deep loops that pass data.")
  private boolean smartFuse;

  @Option(names = "--maxfuse", description = "Fuse loops wherever that is legal.")
  private boolean maxFuse;

  @Option(names = "--rar", description = "Also bring reads of the same element together.")
  private boolean readAfterRead;

  @Option(names = "--lastwriter", description = "Schedule by the direct dependences alone.")
  private boolean lastWriter;

  @Option(names = "--iss", description = "Cut statements where their dependences turn.")
  private boolean splitting;

  @Option(
      names = "--diamond-tile",
      description = "Tile time and space so that tiles start at once.")
  private boolean diamond;

  @Option(names = "--part-diamond-tile", description = "The same, along one loop in space.")
  private boolean partDiamond;

  Request request() {
    if (tileSize != null && (tileSize < 1 || tileSize > MAX_TILE_SIZE)) {
      throw new BadInput(
          "usage", "--tile-size must be from 1 to %d, not %d".formatted(MAX_TILE_SIZE, tileSize));
    }
    if (Stream.of(noFuse, smartFuse, maxFuse).filter(given -> given).count() > 1) {
      throw new BadInput("usage", "give only one of --nofuse, --smartfuse and --maxfuse");
    }
    Set<Request.Option> options = EnumSet.allOf(Request.Option.class);
    options.removeIf(option -> !isGiven(option));
    return new Request(options, tileSize == null ? OptionalInt.empty() : OptionalInt.of(tileSize));
  }

  private boolean isGiven(Request.Option option) {
    return switch (option) {
      case TILE -> tile;
      case L2_TILE -> l2Tile;
      case INTRA_TILE -> intraTile;
      case PARALLEL -> parallel;
      case NO_FUSE -> noFuse;
      case SMART_FUSE -> smartFuse;
      case MAX_FUSE -> maxFuse;
      case READ_AFTER_READ -> readAfterRead;
      case LAST_WRITER -> lastWriter;
      case INDEX_SET_SPLITTING -> splitting;
      // In Pluto the partial kind narrows the other, so scripts give both.
      case DIAMOND_TILE -> diamond && !partDiamond;
      case PART_DIAMOND_TILE -> partDiamond;
    };
  }
}
