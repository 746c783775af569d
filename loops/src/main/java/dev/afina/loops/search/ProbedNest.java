package dev.afina.loops.search;

import dev.afina.build.Source;
import dev.afina.frontend.Multiversion;
import dev.afina.frontend.Probe;
import dev.afina.frontend.Site;
import dev.afina.frontend.text.Edit;
import dev.afina.ir.MissedReason;
import dev.afina.ir.Node;
import dev.afina.ir.Reason;
import dev.afina.ir.Version;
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

  Reason reason(MissedReason missed, Object... details) {
    return missed.at(site.origin(), details).reason();
  }

  /** A file's syntax tree is not safe for several threads. */
  Edit tuned(Version version) {
    synchronized (source) {
      return site.writer().tuned(version, source.directives());
    }
  }

  Edit probed(Optional<Version> version, List<Node> footprint) {
    return site.writer().probed(new Probe(id, footprint), version, source.directives());
  }

  /** The first of the {@code versions} is the original. */
  Edit multiversioned(List<NestVersion> versions) {
    List<Version> tuned = versions.stream().flatMap(each -> each.version().stream()).toList();
    return site.writer().multiversioned(new Multiversion(id, tuned), source.directives());
  }
}
