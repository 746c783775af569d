package dev.afina.cli.lsp;

import dev.afina.exec.BadInput;
import dev.afina.frontend.Compilation;
import dev.afina.frontend.FrontEnd;
import dev.afina.frontend.Language;
import dev.afina.frontend.LineFilter;
import dev.afina.frontend.Site;
import dev.afina.frontend.SourceUnit;
import dev.afina.loops.FrontEnds;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.eclipse.lsp4j.Position;

/** Reads a buffer afresh for each request, since a header or a module may have changed on disk. */
final class LoopReader {
  private final Setup setup;
  private final Optional<Path> workspace;

  /** Front ends are reused, since they cache costly results and check them for staleness. */
  private final Map<Language, FrontEnd> frontEnds = new ConcurrentHashMap<>();

  LoopReader(Setup setup, Optional<Path> workspace) {
    this.setup = setup;
    this.workspace = workspace;
  }

  Optional<OpenLoop> loopAt(Position cursor, Buffer buffer) throws IOException {
    return loopAt(cursor, buffer, setup.compilationOf(buffer.path(), workspace));
  }

  /** {@code loop} as it reads once the build has OpenMP, which turns on conditional code. */
  OpenLoop withOpenMp(OpenLoop loop) throws IOException {
    return loopAt(loop.cursor(), loop.buffer(), loop.compilation().withOpenMp())
        .orElseThrow(() -> new BadInput("no-loop", "a build with OpenMP leaves out this loop"));
  }

  private Optional<OpenLoop> loopAt(Position cursor, Buffer buffer, Compilation compilation)
      throws IOException {
    FrontEnd frontEnd = frontEnds.computeIfAbsent(Language.of(buffer.path()), FrontEnds::of);
    SourceUnit unit =
        frontEnd.read(buffer.asSaved(), compilation, LineFilter.on(cursor.getLine() + 1));
    List<List<Site>> onLine =
        paths(unit.sites())
            .filter(path -> path.getLast().origin().line() == cursor.getLine() + 1)
            .toList();
    int column = buffer.savedColumn(cursor);
    // Of several loops on a line, take the last that begins before the cursor, or else the first.
    return onLine.reversed().stream()
        .filter(path -> path.getLast().origin().column() <= column)
        .findFirst()
        .or(() -> onLine.stream().findFirst())
        .map(path -> new OpenLoop(buffer, cursor, compilation, unit, path));
  }

  /** For each loop, the loops around it and then itself. */
  private static Stream<List<Site>> paths(List<Site> sites) {
    return sites.stream()
        .flatMap(site ->
            Stream.concat(Stream.of(List.<Site>of()), paths(site.inner()))
                .map(inner -> Stream.concat(Stream.of(site), inner.stream()).toList()));
  }
}
