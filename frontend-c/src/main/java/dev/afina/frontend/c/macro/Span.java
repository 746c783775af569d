package dev.afina.frontend.c.macro;

import java.util.stream.IntStream;

/** A run of tokens, from one position through another. */
public record Span(int first, int last) {
  public boolean contains(Span other) {
    return first <= other.first && other.last <= last;
  }

  public IntStream positions() {
    return IntStream.rangeClosed(first, last);
  }
}
