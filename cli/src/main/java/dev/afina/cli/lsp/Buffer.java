package dev.afina.cli.lsp;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.afina.exec.BadInput;
import dev.afina.frontend.Language;
import dev.afina.frontend.SourceFiles;
import dev.afina.frontend.text.SourceFile;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.eclipse.lsp4j.Position;
import org.eclipse.lsp4j.Range;
import org.eclipse.lsp4j.TextDocumentContentChangeEvent;
import org.eclipse.lsp4j.TextDocumentItem;

/**
 * One version of a file that is open in the editor, which counts its columns in UTF-16 units.
 *
 * @param savedAsUtf8 false if the file on disk is in an older encoding, with one byte to a letter
 */
record Buffer(String uri, Path path, int version, String text, boolean savedAsUtf8) {
  private static final Pattern LINE_END = Pattern.compile("\r\n?|\n");

  /** Empty unless the document is a file in C, a header, or a file in Fortran. */
  static Optional<Buffer> of(TextDocumentItem document) {
    return FileUri.path(document.getUri())
        .filter(path -> Language.find(path).isPresent() || Language.ofHeader(path).isPresent())
        .map(path ->
            new Buffer(
                document.getUri(),
                path,
                document.getVersion(),
                document.getText(),
                !holdsOtherThanUtf8(path)));
  }

  private static boolean holdsOtherThanUtf8(Path path) {
    try {
      String stored = SourceFiles.read(path).stored();
      return !Arrays.equals(
          stored.getBytes(ISO_8859_1),
          new String(stored.getBytes(ISO_8859_1), UTF_8).getBytes(UTF_8));
    } catch (IOException | BadInput unsaved) {
      return false;
    }
  }

  Buffer after(TextDocumentContentChangeEvent change, int newVersion) {
    Range range = change.getRange();
    String changed =
        range == null
            ? change.getText()
            : text.substring(0, offset(range.getStart()))
                + change.getText()
                + text.substring(offset(range.getEnd()));
    return new Buffer(uri, path, newVersion, changed, savedAsUtf8);
  }

  /** A position past the end of its line, or of the text, stands for that end. */
  private int offset(Position position) {
    Matcher lineEnd = LINE_END.matcher(text);
    int start = 0;
    for (int line = 0; line < position.getLine(); line++) {
      if (!lineEnd.find()) {
        return text.length();
      }
      start = lineEnd.end();
    }
    int end = lineEnd.find() ? lineEnd.start() : text.length();
    return start + Math.clamp(position.getCharacter(), 0, end - start);
  }

  /** The file's bytes once it is saved, which matter since Fortran's columns count bytes. */
  SourceFile asSaved() {
    // CR CR LF is two line ends to the protocol, but one to some editors and to the compiler.
    if (text.contains("\r\r")) {
      throw new BadInput(
          "line-ends", path + " has lines that end in CR CR; save it with LF or CRLF");
    }
    return SourceFiles.unsaved(path, new String(text.getBytes(charset()), ISO_8859_1));
  }

  /** The column of {@code position} in {@link #asSaved}, from 1. */
  int savedColumn(Position position) {
    int start = offset(new Position(position.getLine(), 0));
    return 1 + text.substring(start, offset(position)).getBytes(charset()).length;
  }

  /** The editor's text for bytes like those of {@link #asSaved}. */
  String decoded(String bytes) {
    return new String(bytes.getBytes(ISO_8859_1), charset());
  }

  private Charset charset() {
    return savedAsUtf8 || !ISO_8859_1.newEncoder().canEncode(text) ? UTF_8 : ISO_8859_1;
  }
}
