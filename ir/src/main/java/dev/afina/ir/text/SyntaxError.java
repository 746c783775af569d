package dev.afina.ir.text;

import dev.afina.ir.Origin;

/** A text is not valid IR. The message starts with the file, line and column. */
public final class SyntaxError extends RuntimeException {
  SyntaxError(Origin origin, String message) {
    super(origin + ": " + message);
  }
}
