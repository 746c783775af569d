package dev.afina.frontend.text;

/**
 * Replaces the characters from {@code start} up to {@code end} of {@link SourceFile#text()}.
 *
 * @param preamble whole lines that it needs at the top of the file
 */
public record Edit(int start, int end, String replacement, String preamble) {

  public Edit(int start, int end, String replacement) {
    this(start, end, replacement, "");
  }

  public boolean overlaps(Edit other) {
    return start < other.end && other.start < end;
  }
}
