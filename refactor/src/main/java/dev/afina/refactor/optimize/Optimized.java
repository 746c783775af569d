package dev.afina.refactor.optimize;

import dev.afina.ir.Origin;
import dev.afina.ir.Reason;
import java.util.List;

/**
 * What became of a file.
 *
 * @param stored its new contents, one byte to a character
 * @param nests in the order of the source
 */
public record Optimized(String stored, List<Fate> nests) {
  public Optimized {
    nests = List.copyOf(nests);
  }

  /** What became of one nest. */
  public sealed interface Fate {}

  /** The nest was rewritten, with these changes. */
  public record Rewritten(Origin origin, List<String> changes) implements Fate {}

  /** The nest stays as it was. */
  public record LeftAlone(Reason reason) implements Fate {}
}
