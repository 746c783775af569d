package dev.afina.agent.site;

import dev.afina.agent.chunk.Frame;
import dev.afina.agent.chunk.Mismatch;
import dev.afina.agent.chunk.Miss;
import dev.afina.agent.chunk.Outcome;
import dev.afina.agent.chunk.ShadowRun;
import dev.afina.agent.race.Candidate;
import dev.afina.agent.race.OverheadBudget;
import dev.afina.agent.race.SelectionPolicy;
import dev.afina.agent.race.VerificationState;
import dev.afina.agent.site.PendingChecks.PendingCheck;
import org.jspecify.annotations.Nullable;

/** Holds the versions of one loop against its own bytecode. It is for the thread with the gate. */
public final class Verifier {
  private final PendingChecks checks;
  private final SelectionPolicy policy;
  private final OverheadBudget budget;
  private @Nullable PendingCheck pending;
  private volatile @Nullable Failure failure;

  /** The first version that differed. The others come from the same model, and go with it. */
  public record Failure(Candidate candidate, Mismatch mismatch) {}

  Verifier(PendingChecks checks, SelectionPolicy policy, OverheadBudget budget) {
    this.checks = checks;
    this.policy = policy;
    this.budget = budget;
  }

  @Nullable Failure failure() {
    return failure;
  }

  void fail(Candidate candidate, Mismatch mismatch) {
    failure = new Failure(candidate, mismatch);
  }

  void begin(PendingCheck check) {
    checks.begin(check);
    pending = check;
  }

  /** Each visit ends the pending check, whether or not it is the one that was waited for. */
  void end(Frame frame, ProbeSwitch probeSwitch, long arrival) {
    PendingCheck check = pending;
    if (check == null) {
      return;
    }
    pending = null;
    checks.end(check);
    ShadowRun shadow =
        check.endsAt(frame.counter(), probeSwitch, arrival) ? check.shadow().get() : null;
    check.shadow().clear();
    Outcome outcome = shadow == null ? Miss.INCONCLUSIVE : shadow.compareWith(frame);
    long now = System.nanoTime();
    long lost = check.originalStart() - check.start() + (now - arrival);
    Candidate candidate = check.candidate();
    VerificationState verification = candidate.verification();
    verification.recordCheck(shadow == null ? lost : now - check.start());
    if (outcome instanceof Mismatch mismatch) {
      fail(candidate, mismatch);
    } else if (outcome == Miss.OTHER_THREADS) {
      verification.revokeTrust();
      policy.miss(candidate, Miss.OTHER_THREADS, lost, now);
    } else if (shadow != null && verification.recordAgreement(shadow, check.iterations())) {
      budget.spend((double) (now - check.start() - shadow.nanos()));
      policy.record(candidate, shadow.nanos(), check.work(), now);
    } else if (!verification.isTrusted()) {
      policy.miss(candidate, Miss.INCONCLUSIVE, lost, now);
    }
  }
}
