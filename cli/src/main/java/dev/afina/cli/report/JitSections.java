package dev.afina.cli.report;

import java.util.List;

/** Where a Java program spent its time, and what each setting and plan gained. */
final class JitSections {
  private JitSections() {}

  static List<Section> of(Json result) {
    List<Json> methods = result.list("methods");
    List<Json> choices = result.list("choices");
    return List.of(
        Section.of(
            "Where the time went",
            new Block.Paragraph("The costliest methods, in one run under the flight recorder."),
            Chart.bars(
                "seconds",
                methods,
                JitSections::classAndName,
                List.of(
                    new Chart.Measure<>("running", method -> method.number("runSeconds")),
                    new Chart.Measure<>("compiling", method -> method.number("compileSeconds")))),
            Block.Table.of(
                methods,
                method ->
                    List.of(method.text("method"), method.text("predicted"), method.text("plan")),
                "Method",
                "The model's plan",
                "The winner's plan")),
        Section.of(
            "The changes",
            Block.Table.of(
                choices.isEmpty() ? List.of() : result.list("changes"),
                change ->
                    List.of(
                        change.text("done"),
                        change.count("methods") > 0
                            ? "plans for " + change.text("methods") + " methods"
                            : String.join(" ", change.texts("flags")),
                        change.factor("speedup")),
                "Change",
                "How",
                "Speed-up")),
        Section.of(
            "Settings and plans",
            new Block.Paragraph("What each one adds, as estimated from all runs of the search."),
            gains(choices)));
  }

  /** Of candidates that say what was {@code done}, and their {@code speedup}. */
  static Chart gains(List<Json> candidates) {
    return Chart.bars(
        "gain, %",
        candidates, each -> each.text("done"), each -> 100 * (each.number("speedup") - 1));
  }

  private static String classAndName(Json method) {
    return method.text("method").replaceFirst(".*?([^.]+\\.[^.]+)\\(.*", "$1");
  }
}
