package dev.afina.exec;

/** Bad usage, a missing tool or bad input: the command ends with this message and status 2. */
public final class BadInput extends RuntimeException {
  private final String id;

  /** A fault whose kind has the stable name {@code id}, such as {@code missing-file}. */
  public BadInput(String id, String message) {
    super(message);
    this.id = id;
  }

  public BadInput(String id, String message, Throwable cause) {
    super(message, cause);
    this.id = id;
  }

  /** The same fault, with a last line that says what to do. */
  public BadInput advising(String advice) {
    return new BadInput(id, String.valueOf(getMessage()).strip() + "\n" + advice, this);
  }

  public String id() {
    return id;
  }
}
