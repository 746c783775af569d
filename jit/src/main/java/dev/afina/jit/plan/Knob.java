package dev.afina.jit.plan;

/** One decision about a method. It is left to the JVM, or settled by one of its options. */
enum Knob {
  COMPILERS,
  THRESHOLD,
  INLINING,
  CALLEES,
  BACKGROUND,
  NODES,
  LAYOUT
}
