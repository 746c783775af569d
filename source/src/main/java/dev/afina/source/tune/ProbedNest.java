package dev.afina.source.tune;

import dev.afina.nest.Node;
import dev.afina.nest.Version;
import dev.afina.source.build.Source;
import dev.afina.source.read.Probe;
import dev.afina.source.read.Site;
import dev.afina.source.text.Edit;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A nest that has a probe. Its id is that of the probe, and all that tells it from another. */
record ProbedNest(int id, Source source, Site.Read site) {
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof ProbedNest nest && id == nest.id;
  }

  @Override
  public int hashCode() {
    return id;
  }

  Edit tuned(Version version) {
    return site.writer().tuned(version, source.directives());
  }

  Edit probed(Optional<Version> version, List<Node> footprint) {
    return site.writer().probed(new Probe(id, footprint), version, source.directives());
  }
}
