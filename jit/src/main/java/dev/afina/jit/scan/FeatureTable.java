package dev.afina.jit.scan;

import dev.afina.bytecode.Features;
import dev.afina.exec.Progress;
import java.io.IOException;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;

/** Tables of methods as CSV. */
public final class FeatureTable {
  private FeatureTable() {}

  /** A head, and then a row for each method on {@code classPath}. */
  public static void print(ClassPath classPath, Consumer<String> lines, Progress progress)
      throws IOException {
    lines.accept(row(List.of("method"), Features.NAMES));
    classPath.forEachMethod(
        method -> lines.accept(row(List.of(method.id().toString()), method.features().cells())),
        progress);
  }

  /** The cells of all {@code parts} as one line, without its end. */
  public static String row(List<?>... parts) {
    return CSVFormat.DEFAULT.format(Stream.of(parts).flatMap(List::stream).toArray());
  }
}
