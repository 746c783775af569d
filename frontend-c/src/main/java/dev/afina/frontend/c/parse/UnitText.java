package dev.afina.frontend.c.parse;

import dev.afina.frontend.text.Edit;
import dev.afina.frontend.text.SourceFile;
import dev.afina.ir.Origin;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;

/**
 * The text that is parsed for a file: the file alone, or its includer with the file's text in place
 * of the {@code #include}.
 *
 * @param path the file that is compiled
 * @param start the offset in {@code text} at which the text of {@code file} begins
 * @param appended other files of the program, by the offsets at which they follow
 */
public record UnitText(
    SourceFile file,
    Path path,
    String text,
    int start,
    NavigableMap<Integer, SourceFile> appended) {
  public UnitText(SourceFile file, Path path, String text, int start) {
    this(file, path, text, start, Collections.emptyNavigableMap());
  }

  /** With the text of {@code others} at its end, as in a unity build. */
  public UnitText followedBy(List<SourceFile> others) {
    StringBuilder all = new StringBuilder(text);
    NavigableMap<Integer, SourceFile> starts = new TreeMap<>();
    for (SourceFile other : others) {
      starts.put(all.append("\n\n").length(), other);
      all.append(HeaderProvider.withoutByteOrderMark(other.text()));
    }
    return new UnitText(file, path, all.toString(), start, starts);
  }

  /** The file in whose text {@code offset} lies. */
  public SourceFile fileAt(int offset) {
    return Optional.ofNullable(appended.floorEntry(offset)).map(Map.Entry::getValue).orElse(file);
  }

  public static UnitText of(SourceFile file) {
    return new UnitText(file, file.path(), file.text(), 0);
  }

  /** Where {@link #path} is read from, and so where the headers beside it are. */
  public Path location(Path directory) {
    Path known = isIncluded() ? path : file.location();
    return Files.exists(known) ? known.toAbsolutePath() : directory.resolve(path);
  }

  public boolean isIncluded() {
    return !path.equals(file.path());
  }

  public String lineEnd() {
    return file.lineEnd();
  }

  /** Whether the text between two offsets is the file's own. */
  public boolean owns(int from, int to) {
    return start <= from && to <= start + file.text().length();
  }

  public Origin origin(int offset) {
    SourceFile holder = fileAt(offset);
    int first = Objects.requireNonNullElse(appended.floorKey(offset), start);
    return holder.origin(Math.clamp(offset - first, 0, holder.text().length()));
  }

  /** An edit of the file itself, for two offsets into {@link #text}. */
  public Edit edit(int from, int to, String replacement) {
    return new Edit(from - start, Math.min(to - start, file.text().length()), replacement);
  }
}
