package dev.afina.bench;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Locale;
import java.util.Map;

/**
 * The results of one program, as Markdown.
 *
 * @param autoTable what {@code --factor auto} printed
 */
record JamTable(String program, Map<JamVariant, Measured> builds, String autoTable) {
  static final List<JamVariant.Technique> COLUMNS =
      List.of(
          JamVariant.Technique.REFACTORING,
          JamVariant.Technique.COMPILER,
          JamVariant.Technique.BOTH);

  /** One build's median time, and its loads on the small input. */
  record Measured(double seconds, long loads, boolean jammedByCompiler) {}

  String markdown() {
    Measured original = of(JamVariant.NONE);
    StringBuilder text = new StringBuilder();
    text.append(
        String.format(
            Locale.ROOT,
            """
            ### %s

            The original takes %.3f s, and makes %.1f million loads on the small input.
            Each cell has the speed-up and the share of those loads. A † marks where gcc jammed nothing.

            | Factor | Refactoring | Compiler | Both |
            | ---: | ---: | ---: | ---: |
            """,
            program,
            original.seconds(),
            original.loads() / 1e6));
    for (String factor : JamVariant.FACTORS) {
      text.append(
          COLUMNS.stream()
              .map(technique -> cell(new JamVariant(technique, factor)))
              .collect(joining(" | ", "| " + factor + " | ", " |\n")));
    }
    text.append("| auto | ").append(cell(JamVariant.AUTO)).append(" | | |\n\n");
    return text.append("```\n").append(autoTable).append("```\n").toString();
  }

  private String cell(JamVariant variant) {
    Measured original = of(JamVariant.NONE);
    Measured own = of(variant);
    return String.format(
        Locale.ROOT,
        "%.2f×, %.0f%%%s",
        original.seconds() / own.seconds(),
        100.0 * own.loads() / original.loads(),
        variant.asksCompiler() && !own.jammedByCompiler() ? " †" : "");
  }

  private Measured of(JamVariant variant) {
    return requireNonNull(builds.get(variant));
  }
}
