package dev.afina.source.optimize;

import static java.util.Comparator.comparingInt;

import dev.afina.core.BadInput;
import dev.afina.source.read.Site;
import dev.afina.source.read.SourceUnit;
import java.util.List;
import java.util.stream.Stream;

/** Finds the loop that a user means by a line number. */
public final class LoopAtLine {
  private LoopAtLine() {}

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
