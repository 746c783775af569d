package dev.afina.cli.report;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The sampled profile of a tuning, before and after, and what came of each part of the run. */
record ProfileSections(Json profile) {
  private static final int MOST_LINES = 20;

  List<Section> all() {
    return List.of(account(), Section.of("The costliest loops and lines", loops(), lines()));
  }

  private boolean hasWinner() {
    return profile.has("after");
  }

  private Section account() {
    List<Json> entries = profile.list("account");
    List<Chart.Measure<Json>> measures = new ArrayList<>();
    measures.add(new Chart.Measure<>("original", entry -> entry.number("seconds")));
    if (hasWinner()) {
      measures.add(new Chart.Measure<>("tuned", entry -> entry.number("secondsAfter")));
    }
    List<List<String>> rows = new ArrayList<>();
    for (Json entry : entries) {
      List<Json> notes = entry.list("notes");
      rows.add(
          List.of(
              percent(entry.number("share")),
              entry.text("name") + (entry.text("file").isEmpty() ? "" : "\n" + entry.text("file")),
              joined(notes.stream().map(ProfileSections::sentence)),
              joined(notes.stream().map(note -> note.text("advice")))));
    }
    if (profile.number("rest") >= 0.0005) {
      rows.add(List.of(percent(profile.number("rest")), "the rest", "", ""));
    }
    String tuned = hasWinner() ? ", and the tuned program " + seconds(profile.at("after")) : "";
    return Section.of(
        "Where the time went",
        new Block.Paragraph(
            "The original ran for %s%s. A procedure's time is without what it calls."
                .formatted(seconds(profile.at("before")), tuned)),
        Chart.bars("time, s", entries, entry -> entry.text("name"), measures),
        new Block.Table(List.of("Share", "In", "What came of it", "What you could do"), rows),
        Block.Table.of(
            profile.at("after").list("procedures"),
            it ->
                List.of(it.text("name"), it.text("file"), percent(it.number("share")), seconds(it)),
            "In the tuned program",
            "File",
            "Share",
            "Time"));
  }

  private static String sentence(Json note) {
    return note.text("place").isEmpty()
        ? note.text("message")
        : "%s at %s: %s".formatted(note.text("kind"), note.text("place"), note.text("message"));
  }

  private static String joined(Stream<String> lines) {
    return lines.filter(line -> !line.isEmpty()).distinct().collect(Collectors.joining("\n"));
  }

  private Block loops() {
    Function<Json, String> place = loop -> placeOf(loop) + "–" + loop.text("lastLine");
    Map<String, Double> after =
        profile.at("after").list("loops").stream()
            .collect(Collectors.toMap(place, loop -> loop.number("seconds"), Double::max));
    List<List<String>> rows = new ArrayList<>();
    for (Json loop : profile.at("before").list("loops")) {
      String tuned = hasWinner() ? seconds(after.getOrDefault(place.apply(loop), 0.0)) : "";
      rows.add(List.of(place.apply(loop), percent(loop.number("share")), seconds(loop), tuned));
    }
    return new Block.Table(
        List.of("Loop, with what it calls", "Share", "Time", hasWinner() ? "Tuned" : ""), rows);
  }

  private Block lines() {
    return Block.Table.of(
        profile.at("before").list("lines").stream().limit(MOST_LINES).toList(),
        it -> List.of(placeOf(it), it.text("procedure"), percent(it.number("share")), seconds(it)),
        "Line of the original",
        "In",
        "Share",
        "Time");
  }

  private static String placeOf(Json item) {
    return item.text("file") + ":" + item.text("line");
  }

  private static String percent(double share) {
    return "%.1f%%".formatted(100 * share);
  }

  private static String seconds(Json item) {
    return seconds(item.number("seconds"));
  }

  private static String seconds(double seconds) {
    return "%.3f s".formatted(seconds);
  }
}
