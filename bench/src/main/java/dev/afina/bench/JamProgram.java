package dev.afina.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * A program in examples/unroll-and-jam, which has the loop {@code columns} in a module at its top.
 */
enum JamProgram {
  PRODUCT("product.f90", "500"),
  TRIDIAGONAL("tridiagonal.f90", "1");

  private static final Pattern JAM_REPORT =
      Pattern.compile(":(\\d+):\\d+: optimized: applying unroll and jam");

  private final String fileName;
  private final String smallInput;

  JamProgram(String fileName, String smallInput) {
    this.fileName = fileName;
    this.smallInput = smallInput;
  }

  String fileName() {
    return fileName;
  }

  /** The argument that makes a run short enough to simulate. */
  String smallInput() {
    return smallInput;
  }

  /** The loop as FILE:LINE, for the copy of the program in {@code folder}. */
  String target(Path folder) throws IOException {
    return fileName + ":" + lineOf("columns: do", folder.resolve(fileName));
  }

  /** Whether gcc's {@code report} shows a jammed loop in the module, and not in the set-up code. */
  static boolean jammedByCompiler(Path source, String report) throws IOException {
    int moduleEnd = lineOf("end module", source);
    return JAM_REPORT
        .matcher(report)
        .results()
        .anyMatch(found -> Integer.parseInt(found.group(1)) < moduleEnd);
  }

  private static int lineOf(String start, Path source) throws IOException {
    List<String> lines = Files.readAllLines(source);
    return IntStream.rangeClosed(1, lines.size())
        .filter(line -> lines.get(line - 1).strip().startsWith(start))
        .findFirst()
        .orElseThrow(
            () -> new BenchmarkException(source + " has no line that starts with " + start));
  }
}
