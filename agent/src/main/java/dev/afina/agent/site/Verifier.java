package dev.afina.agent.site;

import dev.afina.agent.chunk.FieldLoader;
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

/** Compares a loop's versions with its original bytecode. Only the gate's holder may use it. */
public final class Verifier {
  private final PendingChecks checks;
  private final SelectionPolicy policy;
  private final OverheadBudget budget;
  private @Nullable PendingCheck pending;
  private volatile @Nullable Failure failure;

  /** The first version that differed. The others share its model, and are dropped with it. */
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

  /** Every visit ends the pending check. One that is not at the chunk's end is inconclusive. */
  void end(Frame frame, FieldLoader fields, ProbeSwitch probeSwitch, long arrival)
      throws IllegalAccessException {
    PendingCheck check = pending;
    if (check == null) {
      return;
    }
    pending = null;
    checks.end(check);
    ShadowRun shadow =
        check.endsAt(frame.counter(), probeSwitch, arrival) && fields.load(frame)
            ? check.shadow().get()
            : null;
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
