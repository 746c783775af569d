package dev.afina.frontend;

import dev.afina.ir.Nest;
import dev.afina.ir.Origin;
import dev.afina.ir.Reason;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;

/** A loop of any kind in a file, with the loops inside it. */
public sealed interface Site {
  /** Where the loop's first keyword stands. */
  Origin origin();

  int lastLine();

  /** The outermost loops inside this one, each read as a nest of its own. */
  List<Site> inner();

  default int depth() {
    return 1 + inner().stream().mapToInt(Site::depth).max().orElse(0);
  }

  /**
   * A loop that was read into the model, or a region of neighbouring ones.
   *
   * @param calleeFiles the other compiled files on whose procedures the nest rests
   */
  record Read(
      Nest nest,
      NestWriter writer,
      int lastLine,
      List<Site> inner,
      RegionExtender extender,
      Set<Path> calleeFiles)
      implements Site {
    public Read(
        Nest nest, NestWriter writer, int lastLine, List<Site> inner, RegionExtender extender) {
      this(nest, writer, lastLine, inner, extender, Set.of());
    }

    public Read restingOn(Set<Path> files) {
      return new Read(nest, writer, lastLine, inner, extender, files);
    }

    @Override
    public Origin origin() {
      return nest.origin();
    }
  }

  /** A loop that holds something that the IR cannot express. */
  record Unread(Origin origin, Reason reason, int lastLine, List<Site> inner) implements Site {}
}
