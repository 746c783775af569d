package dev.afina.frontend.cxx.clang;

import java.nio.file.Path;

/** The bytes of a file from {@code start} up to {@code end}. Within a macro, those of its use. */
public record Span(Path file, int start, int end) {

  public boolean contains(Span other) {
    return file.equals(other.file) && start <= other.start && other.end <= end;
  }

  public boolean meets(Span other) {
    return file.equals(other.file) && start < other.end && other.start < end;
  }
}
