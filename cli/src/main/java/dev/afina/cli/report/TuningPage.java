package dev.afina.cli.report;

import dev.afina.tuner.change.ChangeSet;
import dev.afina.tuner.compare.LastBits;
import dev.afina.tuner.race.Speedup;
import dev.afina.tuner.result.Verdict;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The page of a result.json. Each engine's sections show only if the result has their fields. */
record TuningPage(Json result, Optional<ChangeSet> changes) {
  Page page() {
    boolean gained = result.text("verdict").equals(Verdict.FASTER.label());
    List<Section> sections = new ArrayList<>(new ProfileSections(result.at("profile")).all());
    sections.addAll(new LoopSections(result, changes).all());
    sections.addAll(JitSections.of(result));
    sections.addAll(LayoutSections.of(result));
    sections.add(confirmation("The confirmation", result));
    for (String stage : otherStages()) {
      if (!result.at(stage).at("candidates").equals(result.at("candidates"))) {
        sections.addAll(LayoutSections.of(result.at(stage)));
      }
      sections.add(confirmation("The confirmation of " + stage + " alone", result.at(stage)));
    }
    sections.addAll(List.of(search(), refusals(), setting()));
    if (result.has("stale")) {
      Block advice =
          new Block.Paragraph(
              "This winner is stale, so tune again. These files have changed since: "
                  + String.join(", ", result.texts("stale")));
      return new Page(
          result.text("invocation"),
          "Stale: it was " + headline(gained),
          false,
          List.of(advice),
          sections);
    }
    return new Page(result.text("invocation"), headline(gained), gained, lead(gained), sections);
  }

  /** The details of each stand under its name. */
  private List<String> otherStages() {
    return Stream.concat(
            Stream.of("layout"), result.list("stages").stream().map(stage -> stage.text("name")))
        .distinct()
        .filter(result::has)
        .toList();
  }

  private String headline(boolean gained) {
    if (gained) {
      return result.at("speedup").factor("estimate") + " as fast";
    }
    return result.text("verdict").equals(Verdict.NO_GAIN.label()) ? "No gain" : "Nothing to try";
  }

  private List<Block> lead(boolean gained) {
    String explanation = result.text("explanation");
    if (!gained) {
      return List.of(new Block.Paragraph("Your program stays as it is: " + explanation + "."));
    }
    String alone =
        result.has("speedupOnOneThread")
            ? " On one thread it is " + result.factor("speedupOnOneThread") + "."
            : "";
    return List.of(
        new Block.Paragraph("The 95% interval is " + result.at("speedup").interval() + "." + alone),
        new Block.Paragraph("Verified: " + explanation + "." + lastBits()),
        new Block.Paragraph("To use it, in " + result.text("folder") + ":"),
        new Block.Commands(result.texts("next")));
  }

  private String lastBits() {
    Json bits = result.at("lastBits");
    return result.has("lastBits")
        ? " "
            + new LastBits(
                    bits.flag("identical"),
                    bits.number("distance"),
                    bits.number("yardstick"),
                    bits.texts("notJudged"))
                .sentence()
        : "";
  }

  private static Section confirmation(String title, Json race) {
    List<Double> original = race.at("samples").numbers("original");
    List<Double> tuned = race.at("samples").numbers("tuned");
    Optional<Speedup> speedup = Speedup.of(original, tuned);
    if (speedup.isEmpty()) {
      return Section.of(title);
    }
    double usual = Speedup.geometricMean(original);
    List<Json> runs = race.list("runs");
    return Section.of(
        title,
        new Block.Paragraph(
            ("Each dot is a fresh run, made in turns after the search. The band is where the best"
                    + " candidate's time lies with 95%% confidence: a speed-up of %.2f to %.2f.")
                .formatted(speedup.get().low(), speedup.get().high())),
        new Chart(
            Chart.Kind.DOTS,
            "wall time, s",
            "",
            List.of("original", "tuned"),
            List.of(dots("original", original, 0), dots("tuned", tuned, 1)),
            List.of(usual / speedup.get().high(), usual / speedup.get().low())),
        Block.Table.of(
            runs.size() > 1 ? runs : List.of(),
            run ->
                List.of(
                    run.text("command"),
                    run.at("speedup").factor("estimate"),
                    run.at("speedup").interval()),
            "Run",
            "Speed-up",
            "95% interval"));
  }

  private static Chart.Series dots(String name, List<Double> seconds, int row) {
    return new Chart.Series(
        name, seconds.stream().map(each -> new Chart.Point(each, row, name)).toList());
  }

  private Section search() {
    List<Chart.Point> points = new ArrayList<>();
    for (Json milestone : result.list("progress")) {
      points.add(new Chart.Point(milestone.number("seconds"), milestone.number("speedup"), ""));
    }
    if (!points.isEmpty()) {
      points.add(new Chart.Point(result.number("seconds"), points.getLast().y(), "the end"));
      points.addFirst(new Chart.Point(0, 1, "the original"));
    }
    return Section.of(
        "The search",
        new Block.Paragraph("The best speed-up so far, by the search's own timings."),
        Chart.steps("search time, s", "speed-up", points));
  }

  private Section refusals() {
    return Section.of(
        "What was refused, and why",
        Block.Table.of(
            result.list("refusals"),
            refusal -> List.of(refusal.text("place"), refusal.text("message"), refusal.text("id")),
            "Where",
            "Why",
            "Id"));
  }

  private Section setting() {
    Json machine = result.at("machine");
    List<List<String>> rows = new ArrayList<>();
    rows.add(
        List.of("Processor", machine.text("processor") + ", " + machine.text("cores") + " cores"));
    if (result.has("threads")) {
      rows.add(List.of("Threads", result.text("threads")));
    }
    if (result.has("sandbox")) {
      rows.add(List.of("Sandbox", result.text("sandbox")));
    }
    result.keys("tools").forEach(tool -> rows.add(List.of(tool, result.at("tools").text(tool))));
    Json flags = result.at("flags");
    for (String key : result.keys("flags")) {
      rows.add(List.of(key, flags.text(key) + String.join(" ", flags.texts(key))));
    }
    rows.add(List.of("The tuning took", "%.0f s".formatted(result.number("seconds"))));
    return Section.of("What the times depend on", new Block.Table(List.of(), rows));
  }
}
