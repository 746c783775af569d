package dev.afina.frontend;

import dev.afina.exec.Digest;
import dev.afina.frontend.text.SourceFile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/**
 * Reads one language. It may remember the files that others depend on, until they change, so one
 * instance should read all files. Threads may share it.
 */
public interface FrontEnd {
  /**
   * Finds the nests of {@code file} as {@code compilation} sees it. Code that cannot be read makes
   * a site unreadable at worst: it is no error.
   *
   * @throws IOException if the compiler, whose preprocessor is needed, cannot be run
   */
  default SourceUnit read(SourceFile file, Compilation compilation) throws IOException {
    return read(file, compilation, LineFilter.WHOLE_FILE);
  }

  /**
   * The same, but to save time it leaves out the nests that lie outside {@code filter}, and skips
   * the loops that begin outside it.
   */
  SourceUnit read(SourceFile file, Compilation compilation, LineFilter filter) throws IOException;

  /**
   * What the procedures of a file come to in one build.
   *
   * @param digest the same wherever they do the same
   * @param inputs the user's files that it was made from
   */
  record Meaning(Digest digest, List<Path> inputs) {}

  /** Of a file that is among some nest's {@link Site.Read#calleeFiles}. */
  default Meaning meaningOf(Path file, Compilation compilation) throws IOException {
    return Preprocessed.meaningOf(file, compilation);
  }
}
