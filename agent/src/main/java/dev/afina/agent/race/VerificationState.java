package dev.afina.agent.race;

import dev.afina.agent.chunk.ShadowRun;

/** How far a version has been seen to give the original's bits, and when it must show it again. */
public final class VerificationState {
  /** Two checks that show much, or six that show little. */
  private static final int EVIDENCE_TO_TRUST = 6;

  private static final int STRONG_EVIDENCE = 3;

  /** Between two checks, a trusted version runs for so many times as long as the last one took. */
  private static final int CHECK_INTERVAL = 64;

  /** In iterations: first two for the threads, then more than a jam, and at last than two tiles. */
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

  /** Of the next check. */
  int length() {
    return LENGTHS[Math.min(checks, LENGTHS.length - 1)];
  }

  public void recordUncheckedRun(long elapsed) {
    credit -= elapsed;
    ranUnchecked = true;
  }

  /** Whatever came of it. */
  public void recordCheck(long elapsed) {
    credit = CHECK_INTERVAL * elapsed;
  }

  /**
   * Returns false if the agreement shows nothing, as when zeros are added to zeros. A single
   * iteration shows little, since it has no order to get wrong.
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
