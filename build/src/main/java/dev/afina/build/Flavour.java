package dev.afina.build;

/** What a build is for. */
public enum Flavour {
  /** Exactly what the user would build. */
  PLAIN,
  /** With the user's flags, and the probe runtime linked in. */
  PROBED,
  /** With probes, and with flags under which the same operations give the same bits. */
  CHECKING
}
