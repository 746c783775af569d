package dev.afina.frontend.fortran.write;

import java.util.List;

/**
 * Keeps a build with OpenMP out of tuned code, with no preprocessor. Its {@code !$} lines turn
 * {@code if (guard) tuned else original} into {@code if (.false.) {if (guard) tuned} else
 * original}.
 *
 * @param privates what the author's directives make private, if the nest is in a parallel region.
 *     The dead code then needs a region of its own, or {@code default(none)} would reject them, and
 *     its counters would become private to the author's region.
 */
public record SerialGuard(List<String> privates) {
  void open(Style style, LineWriter lines) {
    lines.conditional(style.cased("if (.false.) then"));
    if (!privates.isEmpty()) {
      lines.directive(
          lines.margin(),
          style.cased("!$omp"),
          style.cased("parallel private(" + String.join(", ", privates) + ")"));
    }
  }

  /** Goes just before the {@code else}. */
  void close(Style style, LineWriter lines) {
    lines.conditional(style.cased("end if"));
    if (!privates.isEmpty()) {
      lines.directive(lines.margin(), style.cased("!$omp"), style.cased("end parallel"));
    }
  }
}
