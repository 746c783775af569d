package dev.afina.cli.report;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** The page of a speculation.json. */
final class SpeculationPage {
  private SpeculationPage() {}

  static Page of(Json run) {
    List<Json> nests = run.list("nests");
    List<Json> raced = nests.stream().filter(nest -> !nest.has("leftAlone")).toList();
    List<Section> sections = new ArrayList<>(raced.stream().map(SpeculationPage::race).toList());
    sections.add(
        Section.of(
            "Nests that ran as they are, and why",
            Block.Table.of(
                nests.stream().filter(nest -> nest.has("leftAlone")).toList(),
                nest -> List.of(placeOf(nest), nest.text("leftAlone")),
                "Where",
                "Why")));
    long won =
        raced.stream().filter(nest -> !nest.list("versions").getFirst().flag("leads")).count();
    return Page.of(
        "afina speculate",
        "A new version leads in %d of %d nests".formatted(won, nests.size()),
        sections);
  }

  private static String placeOf(Json nest) {
    return nest.text("method") + (nest.count("line") > 0 ? ", line " + nest.text("line") : "");
  }

  private static Section race(Json nest) {
    List<Json> versions = nest.list("versions");
    List<Chart.Point> best = new ArrayList<>();
    List<Chart.Point> all = new ArrayList<>();
    for (Json version : versions) {
      if (version.has("nanosPerInstance")) {
        Chart.Point point =
            new Chart.Point(
                version.number("arrivalSeconds"),
                version.number("nanosPerInstance"),
                version.text("changes"));
        all.add(point);
        best.add(
            best.isEmpty() || point.y() < best.getLast().y()
                ? point
                : new Chart.Point(point.x(), best.getLast().y(), best.getLast().label()));
      }
    }
    return Section.of(
        "Versions over time: " + placeOf(nest),
        new Chart(
            Chart.Kind.STEPS,
            "arrival, s",
            "ns per instance",
            List.of(),
            List.of(
                new Chart.Series("the best so far", best), new Chart.Series("each version", all)),
            List.of()),
        Block.Table.of(
            versions,
            SpeculationPage::row,
            "Version",
            "Arrived, s",
            "ns per instance",
            "Chunks",
            "Checks",
            "Misses"));
  }

  private static List<String> row(Json version) {
    return List.of(
        version.text("changes")
            + (version.flag("leads") ? " (leads)" : "")
            + (version.has("dropped") ? " (dropped: " + version.text("dropped") + ")" : ""),
        version.text("arrivalSeconds"),
        version.text("nanosPerInstance"),
        version.text("chunks"),
        version.text("checks"),
        version.keys("misses").stream()
            .map(kind -> version.at("misses").text(kind) + " " + kind)
            .collect(Collectors.joining(", ")));
  }
}
