package dev.afina.tuner.change;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.github.difflib.DiffUtils;
import com.github.difflib.UnifiedDiffUtils;
import com.github.difflib.algorithm.myers.MyersDiffWithLinearSpace;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Writes the diff of one file, one byte to a character. */
final class UnifiedDiff {
  private static final int CONTEXT_LINES = 3;
  private static final int HEADER_LINES = 2;

  private UnifiedDiff() {}

  static String of(Path name, String before, String after) {
    List<String> oldLines = lines(before);
    var difference = DiffUtils.diff(oldLines, lines(after), new MyersDiffWithLinearSpace<>());
    List<String> unified =
        UnifiedDiffUtils.generateUnifiedDiff("", "", oldLines, difference, CONTEXT_LINES);
    String hunks =
        removalsFirst(unified.stream().skip(HEADER_LINES).toList()).stream()
            .map(UnifiedDiff::terminated)
            .collect(joining());
    return "--- " + label("a/" + name) + "\n+++ " + label("b/" + name) + "\n" + hunks;
  }

  /** Lines keep their ends, so that a carriage return or a missing newline is compared too. */
  private static List<String> lines(String contents) {
    return contents.isEmpty() ? List.of() : List.of(contents.split("(?<=\n)"));
  }

  /** The library may put a new line above the one that it replaces, which is hard to read. */
  private static List<String> removalsFirst(List<String> lines) {
    List<String> ordered = new ArrayList<>();
    int firstOfAdditions = 0;
    for (String line : lines) {
      if (line.startsWith("-")) {
        ordered.add(firstOfAdditions++, line);
      } else {
        ordered.add(line);
        firstOfAdditions = line.startsWith("+") ? firstOfAdditions : ordered.size();
      }
    }
    return ordered;
  }

  private static String terminated(String line) {
    if (line.startsWith("@@")) {
      return line + "\n";
    }
    return line.endsWith("\n") ? line : line + "\n\\ No newline at end of file\n";
  }

  /** The name as GNU diff writes it: a C string if it holds a blank or the like. */
  private static String label(String name) {
    String bytes = new String(name.getBytes(UTF_8), ISO_8859_1);
    if (bytes.chars().noneMatch(character -> character == ' ' || needsEscape(character))) {
      return bytes;
    }
    return bytes
        .chars()
        .mapToObj(code -> needsEscape(code) ? "\\%03o".formatted(code) : Character.toString(code))
        .collect(joining("", "\"", "\""));
  }

  private static boolean needsEscape(int character) {
    return character < ' ' || character == '"' || character == '\\';
  }
}
