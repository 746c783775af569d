package dev.afina.frontend.text;

/** Replaces the characters from {@code start} up to {@code end} of {@link SourceFile#text()}. */
public record Edit(int start, int end, String replacement) {
  public boolean overlaps(Edit other) {
    return start < other.end && other.start < end;
  }
}
