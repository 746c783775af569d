package dev.afina.cli.report;

import dev.afina.tuner.change.ChangeSet;
import dev.afina.tuner.change.FileChange;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;

/** Where a C, C++ or Fortran program spent its time, and how its source changes. */
record LoopSections(Json result, Optional<ChangeSet> changes) {
  List<Section> all() {
    List<Json> spots = result.list("hotSpots");
    List<Chart.Measure<Json>> measures = new ArrayList<>();
    measures.add(new Chart.Measure<>("original", spot -> 100 * spot.number("share")));
    if (changes.isPresent()) {
      measures.add(
          new Chart.Measure<>(
              "tuned", spot -> 100 * spot.number("share") / spot.number("speedup")));
    }
    return List.of(
        Section.of(
            result.has("profile") ? "The nests that were searched" : "Where the time went",
            Chart.bars("% of the original's run", spots, LoopSections::placeOf, measures),
            Block.Table.of(
                spots,
                spot ->
                    List.of(
                        placeOf(spot),
                        spot.percent("share"),
                        spot.text("tried"),
                        spot.texts("done").isEmpty() ? "left alone" : spot.factor("speedup")),
                "Nest",
                "Share",
                "Candidates",
                "Speed-up")),
        new Section("The changes", changes.map(this::diffs).orElse(List.of())));
  }

  private static String placeOf(Json spot) {
    return spot.text("file") + ":" + spot.text("line");
  }

  private List<Block> diffs(ChangeSet set) {
    List<Block> diffs = new ArrayList<>();
    for (FileChange change : set.changes()) {
      NavigableMap<Integer, Json> spots = new TreeMap<>();
      result.list("changes").stream()
          .filter(spot -> spot.has("file") && change.equals(likeliest(set, spot.text("file"))))
          .forEach(spot -> spots.put((int) spot.count("line"), spot));
      for (SideBySide.Hunk hunk : SideBySide.of(change, spots.navigableKeySet())) {
        Json spot = spots.get(hunk.line());
        diffs.add(
            spot == null
                ? new Diff(set.nameOf(change).toString(), "", hunk.rows())
                : new Diff(placeOf(spot), reason(spot), hunk.rows()));
      }
    }
    return diffs;
  }

  /** By the longest common end of their paths, since the project may have moved. */
  private static FileChange likeliest(ChangeSet set, String file) {
    return Collections.max(
        set.changes(), Comparator.comparingInt(change -> commonEnd(Path.of(file), change.file())));
  }

  private static int commonEnd(Path one, Path other) {
    int count = 0;
    while (count < one.getNameCount()
        && other.endsWith(one.subpath(one.getNameCount() - count - 1, one.getNameCount()))) {
      count++;
    }
    // Of two with the same end, the one nearer the top has nothing in front of it.
    return 1000 * count - other.getNameCount();
  }

  private static String reason(Json spot) {
    return "This nest took %s of the run. Of %s candidates, this one made it %s as fast: %s.%s"
        .formatted(
            spot.percent("share"),
            spot.text("tried"),
            spot.factor("speedup"),
            String.join("; ", spot.texts("done")),
            spot.flag("reassociated") ? " It is reassociated, so its last bits may differ." : "");
  }
}
