package dev.afina.exec.trial;

/** What a build is for. */
public enum BuildMode {
  /** Exactly what the user would build. */
  PLAIN,
  /** With the user's flags, and the probe runtime linked in. */
  PROBED,
  /** With the probe runtime, and with flags under which the same operations give the same bits. */
  STRICT
}
