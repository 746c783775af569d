package dev.afina.refactor.optimize;

import static java.util.Comparator.comparingInt;

import dev.afina.exec.BadInput;
import dev.afina.frontend.Compilation;
import dev.afina.frontend.FrontEnd;
import dev.afina.frontend.LineFilter;
import dev.afina.frontend.Site;
import dev.afina.frontend.SourceUnit;
import dev.afina.frontend.text.SourceFile;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;

/** Finds the loop that a user means by a line number. */
public final class LoopAtLine {
  /** From here on, reading every nest takes longer than parsing the file twice. */
  private static final int LONG_FILE_LINES = 2000;

  private LoopAtLine() {}

  /**
   * A reading of {@code file} that holds at least the loop on {@code line}, and those inside it.
   */
  public static SourceUnit read(
      FrontEnd frontEnd, SourceFile file, Compilation compilation, int line) throws IOException {
    if (file.text().lines().count() < LONG_FILE_LINES) {
      return frontEnd.read(file, compilation);
    }
    SourceUnit unit = frontEnd.read(file, compilation, LineFilter.on(line));
    Site loop = all(unit.sites()).filter(site -> lineOf(site) == line).findFirst().orElse(null);
    if (loop == null) {
      return frontEnd.read(file, compilation);
    }
    return loop.inner().isEmpty()
        ? unit
        : frontEnd.read(file, compilation, new LineFilter(line, loop.lastLine()));
  }

  /**
   * The outermost loop that starts on {@code line}. A line of code that Afina wrote stands for the
   * original beside it. Any other line is {@link BadInput}.
   */
  public static Site find(SourceUnit unit, int line) {
    int authorsLine = unit.file().authorsLine(line);
    boolean generated = authorsLine != line;
    return all(unit.sites())
        // The original may open with a comment or a directive.
        .filter(site -> generated ? lineOf(site) >= authorsLine : lineOf(site) == line)
        .findFirst()
        .orElseThrow(() -> noLoop(unit, line));
  }

  private static BadInput noLoop(SourceUnit unit, int line) {
    String hint =
        all(unit.sites())
            .min(comparingInt(site -> Math.abs(lineOf(site) - line)))
            .map(site -> "the nearest starts on line " + lineOf(site))
            .orElse("the file has none");
    return new BadInput(
        "no-loop", "no loop starts at %s:%d; %s".formatted(unit.file().path(), line, hint));
  }

  private static int lineOf(Site site) {
    return site.origin().line();
  }

  private static Stream<Site> all(List<Site> sites) {
    return sites.stream().flatMap(site -> Stream.concat(Stream.of(site), all(site.inner())));
  }
}
