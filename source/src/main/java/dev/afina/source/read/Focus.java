package dev.afina.source.read;

/** The lines, counted from 1 as they are on disk, whose nests a caller wants. */
public record Focus(int firstLine, int lastLine) {
  public static final Focus WHOLE_FILE = new Focus(1, Integer.MAX_VALUE);

  public static Focus on(int line) {
    return new Focus(line, line);
  }

  /** Whether any line from {@code first} through {@code last} is wanted. */
  public boolean meets(int first, int last) {
    return first <= lastLine && firstLine <= last;
  }
}
