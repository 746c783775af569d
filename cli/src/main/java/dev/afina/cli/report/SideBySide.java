package dev.afina.cli.report;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.github.difflib.DiffUtils;
import com.github.difflib.patch.AbstractDelta;
import com.github.difflib.patch.Chunk;
import dev.afina.tuner.change.FileChange;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableSet;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Sets the two texts of a file beside each other, around each place where they differ. */
final class SideBySide {
  private static final int CONTEXT = 3;

  private final List<String> before;
  private final List<String> after;

  /** The differences that belong to the nest at {@code line}. */
  record Hunk(int line, List<Diff.Row> rows) {}

  private SideBySide(FileChange change) {
    before = linesOf(change.before());
    after = linesOf(change.after());
  }

  private static List<String> linesOf(String stored) {
    return new String(stored.getBytes(ISO_8859_1), UTF_8).lines().toList();
  }

  /** One hunk for each of the nests that begin at the lines in {@code starts}. */
  static List<Hunk> of(FileChange change, NavigableSet<Integer> starts) {
    SideBySide texts = new SideBySide(change);
    return DiffUtils.diff(texts.before, texts.after).getDeltas().stream()
        .collect(
            Collectors.groupingBy(
                delta -> ownerOf(delta, starts), TreeMap::new, Collectors.toList()))
        .entrySet()
        .stream()
        .map(group -> new Hunk(group.getKey(), texts.rows(group.getValue())))
        .toList();
  }

  /** Declarations and directives come before the loop that they are for. */
  private static int ownerOf(AbstractDelta<String> delta, NavigableSet<Integer> starts) {
    Integer owner = starts.floor(delta.getSource().getPosition() + 1 + CONTEXT);
    return owner != null ? owner : starts.isEmpty() ? 1 : starts.first();
  }

  private List<Diff.Row> rows(List<AbstractDelta<String>> deltas) {
    List<Diff.Row> rows = new ArrayList<>();
    int shown = 0;
    for (int index = 0; index < deltas.size(); index++) {
      Chunk<String> old = deltas.get(index).getSource();
      Chunk<String> fresh = deltas.get(index).getTarget();
      addSame(
          Math.max(shown, old.getPosition() - CONTEXT),
          old.getPosition(),
          fresh.getPosition() - old.getPosition(),
          rows);
      for (int line = 0; line < Math.max(old.size(), fresh.size()); line++) {
        rows.add(new Diff.Row(changed(old, line), changed(fresh, line)));
      }
      int end = old.last() + 1;
      int next =
          index + 1 < deltas.size()
              ? deltas.get(index + 1).getSource().getPosition()
              : before.size();
      shown = Math.min(end + CONTEXT, next);
      addSame(end, shown, fresh.last() - old.last(), rows);
    }
    return rows;
  }

  private void addSame(int from, int to, int shift, List<Diff.Row> rows) {
    for (int line = from; line < to; line++) {
      rows.add(
          new Diff.Row(
              new Diff.Line(Integer.toString(line + 1), before.get(line), false),
              new Diff.Line(Integer.toString(line + shift + 1), before.get(line), false)));
    }
  }

  private static Diff.Line changed(Chunk<String> chunk, int line) {
    return line < chunk.size()
        ? new Diff.Line(
            Integer.toString(chunk.getPosition() + line + 1), chunk.getLines().get(line), true)
        : Diff.Line.NONE;
  }
}
