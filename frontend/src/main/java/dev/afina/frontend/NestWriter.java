package dev.afina.frontend;

import dev.afina.frontend.text.Edit;
import dev.afina.ir.Version;
import java.util.List;
import java.util.Optional;

/** Writes code in place of one nest, in its language and its author's style. */
public interface NestWriter {
  /**
   * The edit that puts {@code version} here, framed by {@link dev.afina.frontend.text.Marker}s,
   * with the original as its {@code else} branch.
   */
  Edit tuned(Version version, Directives directives);

  /** As {@link #tuned}, or the original alone if there is no version, inside a probe. */
  Edit probed(Probe probe, Optional<Version> version, Directives directives);

  /**
   * The edit that puts {@code version} here as ordinary code. The original stays as a comment, or
   * as the {@code else} branch if a test is needed. Empty if the nest holds no callee's statements.
   */
  Optional<Edit> inlined(Version version);

  /** The names of the procedures whose statements the nest holds. */
  List<String> callees();

  /** The edit that puts all the versions here, beside one copy of the original. */
  Edit multiversioned(Multiversion nest, Directives directives);
}
