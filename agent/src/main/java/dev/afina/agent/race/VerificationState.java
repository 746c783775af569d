package dev.afina.agent.race;

import dev.afina.agent.chunk.ShadowRun;

/** The evidence that a version gives the original's bits, and when its next check is due. */
public final class VerificationState {
  /** Two strong checks, or six weak ones. */
  private static final int EVIDENCE_TO_TRUST = 6;

  private static final int STRONG_EVIDENCE = 3;

  /** A trusted version runs this many times the duration of its last check before the next. */
  private static final int CHECK_INTERVAL = 64;

  /** Iterations per check. Two need threads, five exceed a jam, and forty exceed two tiles. */
  private static final int[] LENGTHS = {2, 5, 10, 20, 40};

  private int evidence;
  private int checks;
  private long credit;
  private boolean ranUnchecked;

  public boolean isTrusted() {
    return evidence >= EVIDENCE_TO_TRUST;
  }

  /** How many chunks have agreed with the original. */
  public int checks() {
    return checks;
  }

  /** Whether the program has gone on with results of this version. */
  public boolean hasRunUnchecked() {
    return ranUnchecked;
  }

  boolean isCheckDue() {
    return !isTrusted() || credit <= 0;
  }

  /** The iterations of the next check. */
  int length() {
    return LENGTHS[Math.min(checks, LENGTHS.length - 1)];
  }

  public void recordUncheckedRun(long elapsed) {
    credit -= elapsed;
    ranUnchecked = true;
  }

  /** Called after each check, whatever its outcome. */
  public void recordCheck(long elapsed) {
    credit = CHECK_INTERVAL * elapsed;
  }

  /**
   * Returns false if the agreement is no evidence, as when zeros are added to zeros. A single
   * iteration is weak evidence, since it has no order to get wrong.
   */
  public boolean recordAgreement(ShadowRun shadow, long iterations) {
    if (!shadow.hasChanged() && !shadow.isVaried()) {
      return false;
    }
    boolean strong = shadow.hasChanged() && shadow.isVaried() && iterations > 1;
    evidence = Math.min(EVIDENCE_TO_TRUST, evidence + (strong ? STRONG_EVIDENCE : 1));
    checks++;
    return true;
  }

  public void revokeTrust() {
    evidence = 0;
  }
}
