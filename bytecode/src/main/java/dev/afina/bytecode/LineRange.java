package dev.afina.bytecode;

/** The source lines of a loop. Both are 0 if its class has no line numbers. */
public record LineRange(int first, int last) {
  /** A stack frame without a line number has a negative one. */
  public boolean contains(int line) {
    return first == 0 || (first <= line && line <= last);
  }
}
