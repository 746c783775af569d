package dev.afina.ir;

/** A place in the user's source, counted from 1. It serves messages only. */
public record Origin(String file, int line, int column) {
  /** The origin of code that Afina wrote. */
  public static final Origin GENERATED = new Origin("", 0, 0);

  @Override
  public String toString() {
    return file + ":" + line + ":" + column;
  }
}
