package dev.afina.cli.terminal;

import java.util.Locale;

/** How much a diagnostic matters, in gcc's words and colours. */
public enum Severity {
  ERROR(31),
  WARNING(35),
  NOTE(36);

  private final int colourCode;

  Severity(int colourCode) {
    this.colourCode = colourCode;
  }

  String label(boolean coloured) {
    String label = name().toLowerCase(Locale.ROOT) + ":";
    return coloured ? "\033[1;" + colourCode + "m" + label + "\033[0m" : label;
  }
}
