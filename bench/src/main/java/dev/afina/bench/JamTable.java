package dev.afina.bench;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Locale;
import java.util.Map;

/**
 * The results of one experiment, as Markdown.
 *
 * @param autoTable what {@code --factor auto} printed
 */
record JamTable(String program, Map<Jamming, Measured> builds, String autoTable) {
  static final List<Jamming.Technique> COLUMNS =
      List.of(Jamming.Technique.REFACTORING, Jamming.Technique.COMPILER, Jamming.Technique.BOTH);

  /** One build's median time, and its loads on the small input. */
  record Measured(double seconds, long loads, boolean jammedByCompiler) {}

  String markdown() {
    Measured original = of(Jamming.NONE);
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
    for (String factor : Jamming.FACTORS) {
      text.append(
          COLUMNS.stream()
              .map(technique -> cell(new Jamming(technique, factor)))
              .collect(joining(" | ", "| " + factor + " | ", " |\n")));
    }
    text.append("| auto | ").append(cell(Jamming.AUTO)).append(" | | |\n\n");
    return text.append("```\n").append(autoTable).append("```\n").toString();
  }

  private String cell(Jamming jamming) {
    Measured original = of(Jamming.NONE);
    Measured own = of(jamming);
    return String.format(
        Locale.ROOT,
        "%.2f×, %.0f%%%s",
        original.seconds() / own.seconds(),
        100.0 * own.loads() / original.loads(),
        jamming.asksCompiler() && !own.jammedByCompiler() ? " †" : "");
  }

  private Measured of(Jamming jamming) {
    return requireNonNull(builds.get(jamming));
  }
}
