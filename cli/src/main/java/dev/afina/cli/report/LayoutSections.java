package dev.afina.cli.report;

import java.util.List;

/** A binary's hot path, the candidates of any race, and the runs that they rest on. */
final class LayoutSections {
  private LayoutSections() {}

  static List<Section> of(Json result) {
    List<Json> functions = result.list("functions");
    List<Json> history = result.list("history");
    return List.of(
        Section.of(
            "Where the instructions went, and the hot path",
            Chart.bars(
                "% of all instructions",
                functions,
                function -> function.text("name"),
                function -> 100 * function.number("share")),
            Block.Table.of(
                functions,
                function ->
                    List.of(
                        function.text("name"),
                        function.text("blocks"),
                        String.join(" → ", function.texts("hotPath"))),
                "Function",
                "Blocks",
                "Those on the hot path")),
        Section.of(
            "The candidates",
            JitSections.gains(result.list("candidates")),
            Block.Table.of(
                result.list("candidates"),
                layout ->
                    List.of(
                        layout.text("done"),
                        layout.factor("speedup"),
                        String.join(" ", layout.texts("flags"))),
                "Candidate",
                "In the search",
                "Options")),
        Section.of(
            "The history of its profiles",
            new Block.Paragraph(
                "How much each recorded run counted when it was merged, latest first."),
            Chart.bars(
                "weight",
                history.reversed(),
                run ->
                    "%s: %s (%.2f s)"
                        .formatted(run.text("number"), run.text("label"), run.number("seconds")),
                run -> run.number("weight"))));
  }
}
