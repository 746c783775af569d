package dev.afina.cli.report;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** The page of an evaluation.json, whose last program stands for them all. */
final class EvaluationPage {
  private EvaluationPage() {}

  static Page of(Json evaluation) {
    List<Json> programs = evaluation.list("programs").reversed();
    Json all = programs.isEmpty() ? evaluation : programs.getFirst();
    List<String> rivals = all.keys("speedups");
    Function<Json, String> name = program -> program.text("program");
    List<Chart.Measure<Json>> speedups = new ArrayList<>();
    List<Chart.Measure<Json>> compileTimes = new ArrayList<>();
    for (String rival : rivals) {
      speedups.add(
          new Chart.Measure<>(rival, it -> it.at("speedups").at(rival).number("estimate")));
      compileTimes.add(
          new Chart.Measure<>(rival, it -> 100 * it.at("compileShares").number(rival)));
    }
    return Page.of(
        "afina jit evaluate",
        "The model is right for " + all.at("accuracy").percent("ofMethods") + " of the methods",
        List.of(
            Section.of(
                "The model's accuracy",
                new Block.Paragraph(
                    "Each program was left out of the training. The learner is "
                        + evaluation.text("learner")
                        + "."),
                Chart.bars(
                    "% predicted right",
                    programs,
                    name,
                    List.of(
                        accuracy("of the methods", "accuracy", "ofMethods"),
                        accuracy("of their time", "accuracy", "ofTime"),
                        accuracy("always the default", "baseline", "ofMethods")))),
            Section.of(
                "Run time under its plans",
                Chart.bars("speed-up", programs, name, speedups),
                Block.Table.of(
                    rivals,
                    rival ->
                        List.of(
                            rival,
                            all.at("speedups").at(rival).factor("estimate"),
                            all.at("speedups").at(rival).interval()),
                    "Plans",
                    "Geometric mean",
                    "95% interval")),
            Section.of(
                "Compile time under its plans",
                Chart.bars("% of the default's", programs, name, compileTimes))));
  }

  private static Chart.Measure<Json> accuracy(String name, String whose, String field) {
    return new Chart.Measure<>(name, program -> 100 * program.at(whose).number(field));
  }
}
