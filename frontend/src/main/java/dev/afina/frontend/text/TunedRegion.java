package dev.afina.frontend.text;

import java.util.ArrayList;
import java.util.List;

/** A nest that was tuned earlier, as the line indices of its four {@link Marker}s. */
record TunedRegion(int tuned, int original, int originalEnd, int tunedEnd) {

  /** The regions that have all four markers, in order. Any other marker is a plain comment. */
  static List<TunedRegion> findAll(List<String> lines) {
    List<TunedRegion> regions = new ArrayList<>();
    List<Integer> found = new ArrayList<>();
    Marker[] markers = Marker.values();
    for (int index = 0; index < lines.size(); index++) {
      if (Marker.TUNED.marks(lines.get(index))) {
        found.clear();
      }
      if (markers[found.size()].marks(lines.get(index))) {
        found.add(index);
      }
      if (found.size() == markers.length) {
        regions.add(new TunedRegion(found.get(0), found.get(1), found.get(2), found.get(3)));
        found.clear();
      }
    }
    return regions;
  }

  /** The author's lines, without the indentation that the {@code else} branch gave them. */
  List<String> originalLines(List<String> lines) {
    String outer = indentation(lines.get(tuned));
    String inner = indentation(lines.get(original));
    String added = inner.startsWith(outer) ? inner.substring(outer.length()) : "";
    return lines.subList(original + 1, originalEnd).stream()
        .map(line -> line.startsWith(added) ? line.substring(added.length()) : line)
        .toList();
  }

  private static String indentation(String line) {
    return line.substring(0, line.length() - line.stripLeading().length());
  }
}
