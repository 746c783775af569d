package dev.afina.loops.search;

import dev.afina.exec.Digest;
import dev.afina.frontend.Site;
import dev.afina.frontend.text.SourceFile;
import dev.afina.tuner.history.History;
import dev.afina.tuner.history.Timing;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * The times of one file's loops in the history. A loop is known by its text and not by its line, so
 * its time outlives edits to the rest of the file, and goes when the loop itself is changed.
 */
public final class LoopTimes {
  private final History history;
  private final Path realPath;
  private final List<String> lines;

  /** The times of {@code file}, which the user keeps at {@code path}. */
  public LoopTimes(History history, Path path, SourceFile file) throws IOException {
    this.history = history;
    realPath = Files.exists(path) ? path.toRealPath() : path;
    // Editors decode the bytes past ASCII in their own ways, and `apply` indents the original.
    lines = file.stored().replaceAll("[^\\n!-~]+", "").lines().toList();
  }

  void record(Site loop, Timing timing) {
    history.recordTiming(place(loop), timing);
  }

  /** What {@code loop} took as the author wrote it, when it was last measured. */
  public Optional<Timing> of(Site loop) {
    return history.timing(place(loop));
  }

  private Digest place(Site loop) {
    int first = loop.origin().line() - 1;
    List<String> text = lines.subList(first, loop.lastLine());
    long twinsAbove =
        IntStream.range(0, first)
            .filter(start -> lines.subList(start, start + text.size()).equals(text))
            .count();
    List<String> facts = new ArrayList<>(text);
    // The depth tells apart the loops of a nest that stands on one line.
    facts.addAll(
        List.of(realPath.toString(), Long.toString(twinsAbove), Integer.toString(loop.depth())));
    return Digest.of(facts);
  }
}
