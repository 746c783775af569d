package dev.afina.jit.plan;

import dev.afina.exec.Labels;

/** A compiler option that a product JVM takes per method. None changes what the method computes. */
public enum Option {
  /** It stays in C1's code, though C2 may still inline it. */
  NO_C2(Knob.COMPILERS),
  /** It goes from the interpreter straight to C2. */
  NO_C1(Knob.COMPILERS),
  /** It is compiled after a tenth of the usual calls. */
  EARLY(Knob.THRESHOLD),
  /** It is compiled after ten times the usual calls. */
  LATE(Knob.THRESHOLD),
  /** It is inlined into its callers, whatever its size. */
  INLINE(Knob.INLINING),
  /** It is never inlined into its callers. */
  DONT_INLINE(Knob.INLINING),
  /** Nothing is inlined into it. */
  NO_CALLEES(Knob.CALLEES),
  /** The thread that makes it hot waits for its code. */
  FOREGROUND(Knob.BACKGROUND),
  /** C2 gives it up if its graph grows large. */
  NODE_LIMIT(Knob.NODES),
  /** C2 does not order its blocks by their frequency. */
  PLAIN_LAYOUT(Knob.LAYOUT);

  private final Knob knob;

  Option(Knob knob) {
    this.knob = knob;
  }

  public static Option named(String label) {
    return Labels.parse(Option.class, label, "option of a plan");
  }

  Knob knob() {
    return knob;
  }

  /** Whether a compiler directive gives it. The others are commands, read only at start-up. */
  boolean isDirective() {
    return knob != Knob.THRESHOLD && knob != Knob.INLINING;
  }

  @Override
  public String toString() {
    return Labels.of(this);
  }

  /** A group of options that exclude each other. With none of them, the JVM decides. */
  enum Knob {
    COMPILERS,
    THRESHOLD,
    INLINING,
    CALLEES,
    BACKGROUND,
    NODES,
    LAYOUT
  }
}
