package dev.afina.exec.sandbox;

/** The ways to confine a command, best first. */
public enum Level {
  /** Namespaces with overlays. Nothing is copied, and a write anywhere is redirected. */
  OVERLAY,
  /** Namespaces with a copy of the inputs mounted over their paths. Any other write fails. */
  BIND,
  /** Landlock around a copy of the inputs, which has another path. Any other write fails. */
  LANDLOCK,
  /** That copy alone, if the user asks for it. */
  UNCONFINED
}
