package dev.afina.ir;

/** Abandons the work on one nest or one plan. It is an answer, not a fault, so it has no trace. */
public final class Refusal extends RuntimeException {
  private final Reason reason;

  public Refusal(Reason reason) {
    super(reason.message(), null, false, false);
    this.reason = reason;
  }

  public Reason reason() {
    return reason;
  }
}
