package dev.afina.tuner.compare;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.afina.exec.trial.Output;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** Reads an output of any size in little memory, without the lines that the user ignores. */
final class LineReader implements AutoCloseable {
  /** A longer line, as in a binary file, comes in pieces. */
  private static final int LINE_LIMIT = 1 << 16;

  private final InputStream stream;
  private final List<Pattern> ignored;
  private final byte[] buffer = new byte[LINE_LIMIT];
  private int position;
  private int end;
  private int number;
  private int bareLines;

  LineReader(Output output) throws IOException {
    stream = Files.newInputStream(Path.of(output.file()));
    ignored = output.ignored().stream().map(LineReader::overBytes).toList();
  }

  /** Lines are read a byte to a character, so a pattern's accents must be spelled that way too. */
  private static Pattern overBytes(String pattern) {
    return Pattern.compile(new String(pattern.getBytes(UTF_8), ISO_8859_1), Pattern.UNIX_LINES);
  }

  /** The next line with its line end, or empty at the end of the file. */
  Optional<Line> next() throws IOException {
    while (true) {
      String text = nextText();
      if (text.isEmpty()) {
        return Optional.empty();
      }
      number++;
      if (ignored.isEmpty()
          || ignored.stream().noneMatch(pattern -> pattern.matcher(text).find())) {
        bareLines += isBare(text) ? 1 : 0;
        return Optional.of(new Line(number, bareLines, text));
      }
    }
  }

  /** Whether it has a digit and no word. One letter may be an exponent's. */
  private static boolean isBare(String text) {
    boolean digit = false;
    boolean afterLetter = false;
    for (int at = 0; at < text.length(); at++) {
      char character = text.charAt(at);
      boolean letter = character > '9' && Character.isLetter(character);
      if (letter && afterLetter) {
        return false;
      }
      afterLetter = letter;
      digit |= character >= '0' && character <= '9';
    }
    return digit;
  }

  private String nextText() throws IOException {
    StringBuilder text = new StringBuilder();
    while (text.length() < LINE_LIMIT) {
      if (position == end) {
        position = 0;
        end = stream.readNBytes(buffer, 0, buffer.length);
        if (end == 0) {
          break;
        }
      }
      int start = position;
      int limit = Math.min(end, start + LINE_LIMIT - text.length());
      while (position < limit && buffer[position] != '\n') {
        position++;
      }
      boolean ended = position < limit;
      position += ended ? 1 : 0;
      text.append(new String(buffer, start, position - start, ISO_8859_1));
      if (ended) {
        break;
      }
    }
    return text.toString();
  }

  @Override
  public void close() throws IOException {
    stream.close();
  }
}
