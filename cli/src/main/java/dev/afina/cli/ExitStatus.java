package dev.afina.cli;

/** How a command ends. */
enum ExitStatus {
  /** Changed, or done. */
  DONE(0),
  /** Refused, or nothing gained. The reason was printed. */
  REFUSED(1),
  /** Bad usage, a missing tool or bad input. */
  FAILED(2);

  private final int code;

  ExitStatus(int code) {
    this.code = code;
  }

  int code() {
    return code;
  }
}
