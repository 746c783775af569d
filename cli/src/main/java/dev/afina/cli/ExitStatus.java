package dev.afina.cli;

/** How a command ends. One that runs the user's program for real passes on that one's status. */
record ExitStatus(int code) {
  /** Changed, or done. */
  static final ExitStatus DONE = new ExitStatus(0);

  /** Refused, or nothing gained. The reason was printed. */
  static final ExitStatus REFUSED = new ExitStatus(1);

  /** Bad usage, a missing tool or bad input. */
  static final ExitStatus FAILED = new ExitStatus(2);
}
