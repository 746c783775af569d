package dev.afina.frontend.fortran.write;

import dev.afina.frontend.Directives;
import dev.afina.frontend.Multiversion;
import dev.afina.frontend.NestWriter;
import dev.afina.frontend.Probe;
import dev.afina.frontend.text.Edit;
import dev.afina.ir.Version;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Writes Fortran in place of one nest. */
public final class FortranNestWriter implements NestWriter {
  /** The intrinsics that generated code may call, which therefore no name in a nest may hide. */
  public static final Set<String> INTRINSICS =
      Set.of(
          "min",
          "max",
          "mod",
          "merge",
          "int",
          "real",
          "cmplx",
          "logical",
          "aimag",
          "transfer",
          "is_contiguous");

  /** Those that it seldom calls. A nest may hide them, and is refused only if it then needs one. */
  public static final Set<String> RARE_INTRINSICS =
      Set.of("iand", "ior", "ieor", "not", "shiftl", "shifta", "kind", "digits", "aint");

  private final Placement placement;

  public FortranNestWriter(Placement placement) {
    this.placement = placement;
  }

  @Override
  public Edit tuned(Version version, Directives directives) {
    return placement.replacedBy(new TunedNestPrinter(placement, version, directives).text());
  }

  @Override
  public Edit probed(Probe probe, Optional<Version> version, Directives directives) {
    ProbeCalls calls = new ProbeCalls(placement, probe);
    String nest =
        version
            .map(tuned -> tuned(tuned, directives).replacement())
            .orElseGet(() -> String.join("", placement.original().lines()));
    return placement.replacedBy(opening() + calls.before() + nest + calls.after());
  }

  @Override
  public Edit multiversioned(Multiversion nest, Directives directives) {
    return placement.replacedBy(
        opening() + new MultiversionPrinter(placement, nest, directives).text());
  }

  @Override
  public Optional<Edit> inlined(Version version) {
    return Optional.of(version)
        .filter(_ -> !placement.callees().isEmpty())
        .map(code -> placement.replacedBy(new InlinedCallPrinter(placement, code).text()));
  }

  /** OpenMP would end a region with a block that came first in it. */
  private String opening() {
    LineWriter lines = new LineWriter(placement.style(), 0);
    if (placement.followsDirective()) {
      lines.keywords("continue");
    }
    return lines.toString();
  }

  @Override
  public List<String> callees() {
    return placement.callees();
  }
}
