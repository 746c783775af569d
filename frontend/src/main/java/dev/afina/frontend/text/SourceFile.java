package dev.afina.frontend.text;

import dev.afina.ir.Origin;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;

/**
 * A source file, read as ISO-8859-1 so that every byte survives.
 *
 * <p>Front ends see {@link #text()}, in which each nest that was tuned earlier is replaced by its
 * original. Such a nest stays tuned in the output, unless a new edit touches it.
 */
public final class SourceFile {
  private static final String BYTE_ORDER_MARK = "\u00ef\u00bb\u00bf";

  private final Path path;
  private final Path location;
  private final String stored;
  private final String text;
  private final List<Integer> lineStarts = new ArrayList<>();
  private final List<Integer> storedLineNumbers = new ArrayList<>();
  private final List<Edit> earlierTunings = new ArrayList<>();
  private final List<TunedRegion> regions;

  /** {@code stored} holds the file's bytes, one per character. */
  public SourceFile(Path path, String stored) {
    this(path, path, stored);
  }

  /** A file at {@code location} that messages call {@code path}. */
  public SourceFile(Path path, Path location, String stored) {
    this.path = path;
    this.location = location.toAbsolutePath();
    this.stored = stored;
    List<String> lines = List.of(stored.split("(?<=\n)", -1));
    regions = TunedRegion.findAll(lines);
    StringBuilder restored = new StringBuilder();
    int next = 0;
    for (TunedRegion region : regions) {
      append(restored, lines.subList(next, region.tuned()), next);
      int start = restored.length();
      append(restored, region.originalLines(lines), region.original() + 1);
      next = region.tunedEnd() + 1;
      String tuned = String.join("", lines.subList(region.tuned(), next));
      earlierTunings.add(new Edit(start, restored.length(), tuned));
    }
    append(restored, lines.subList(next, lines.size()), next);
    text = restored.toString();
  }

  private void append(StringBuilder restored, List<String> lines, int firstIndex) {
    int number = firstIndex;
    for (String line : lines) {
      lineStarts.add(restored.length());
      storedLineNumbers.add(++number);
      restored.append(line);
    }
  }

  /** The path as the user gave it, which is how messages name the file. */
  public Path path() {
    return path;
  }

  /** The absolute path. */
  public Path location() {
    return location;
  }

  /** The text on disk. */
  public String stored() {
    return stored;
  }

  /** The text that front ends read, and that the offsets of edits refer to. */
  public String text() {
    return text;
  }

  /** The line end that the file's first line has. */
  public String lineEnd() {
    int end = text.indexOf('\n');
    return end > 0 && text.charAt(end - 1) == '\r' ? "\r\n" : "\n";
  }

  /** Where the character at {@code offset} of {@link #text()} stands in the file on disk. */
  public Origin origin(int offset) {
    int found = Collections.binarySearch(lineStarts, offset);
    int index = found >= 0 ? found : -found - 2;
    return new Origin(
        path.toString(), storedLineNumbers.get(index), offset - lineStarts.get(index) + 1);
  }

  /** Maps a line of generated code to its original nest's first line, and others to themselves. */
  public int authorsLine(int line) {
    return regions.stream()
        .filter(region -> region.tuned() < line && line <= region.original() + 1)
        .mapToInt(region -> region.original() + 2)
        .findFirst()
        .orElse(line);
  }

  /** The new text for the disk after {@code edits}, which must not overlap. */
  public String edited(List<Edit> edits) {
    List<Edit> all = new ArrayList<>(edits);
    earlierTunings.stream()
        .filter(earlier -> edits.stream().noneMatch(earlier::overlaps))
        .forEach(all::add);
    all.sort(Comparator.comparingInt(Edit::start).thenComparingInt(Edit::end));
    StringBuilder result = new StringBuilder();
    int position = 0;
    for (Edit edit : all) {
      result.append(text, position, edit.start()).append(edit.replacement());
      position = edit.end();
    }
    String preambles = edits.stream().map(Edit::preamble).distinct().collect(Collectors.joining());
    return result
        .append(text, position, text.length())
        .insert(text.startsWith(BYTE_ORDER_MARK) ? BYTE_ORDER_MARK.length() : 0, preambles)
        .toString();
  }

  /** A nest that was tuned earlier, as the line indices of its four {@link Marker}s. */
  private record TunedRegion(int tuned, int original, int originalEnd, int tunedEnd) {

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
}
