package dev.afina.agent.site;

import dev.afina.agent.chunk.Fault;
import dev.afina.agent.chunk.Frame;
import dev.afina.agent.chunk.Miss;
import dev.afina.agent.chunk.Outcome;
import dev.afina.agent.chunk.Shadow;
import dev.afina.agent.race.Allowance;
import dev.afina.agent.race.Entrant;
import dev.afina.agent.race.Marshal;
import dev.afina.agent.race.Trust;
import org.jspecify.annotations.Nullable;

/** Holds the versions of one loop against its own bytecode. It is for the thread with the gate. */
public final class Verifier {
  private final Checks checks;
  private final Marshal marshal;
  private final Allowance allowance;
  private @Nullable Check pending;
  private volatile @Nullable Failure failure;

  /** The first version that differed. The others come from the same model, and go with it. */
  public record Failure(Entrant entrant, Fault fault) {}

  Verifier(Checks checks, Marshal marshal, Allowance allowance) {
    this.checks = checks;
    this.marshal = marshal;
    this.allowance = allowance;
  }

  @Nullable Failure failure() {
    return failure;
  }

  void fail(Entrant entrant, Fault fault) {
    failure = new Failure(entrant, fault);
  }

  void begin(Check check) {
    checks.begin(check);
    pending = check;
  }

  /** Each visit ends the pending check, whether or not it is the one that was waited for. */
  void end(Frame frame, Respite respite, long arrival) {
    Check check = pending;
    if (check == null) {
      return;
    }
    pending = null;
    checks.end(check);
    Shadow shadow = check.endsAt(frame.counter(), respite, arrival) ? check.shadow().get() : null;
    check.shadow().clear();
    Outcome outcome = shadow == null ? Miss.INCONCLUSIVE : shadow.compareWith(frame);
    long now = System.nanoTime();
    long lost = check.handOver() - check.start() + (now - arrival);
    Entrant entrant = check.entrant();
    Trust trust = entrant.trust();
    trust.noteCheck(shadow == null ? lost : now - check.start());
    if (outcome instanceof Fault fault) {
      fail(entrant, fault);
    } else if (outcome == Miss.OTHER_THREADS) {
      trust.withdraw();
      marshal.miss(entrant, Miss.OTHER_THREADS, lost, now);
    } else if (shadow != null && trust.noteAgreement(shadow, check.iterations())) {
      allowance.spend((double) (now - check.start() - shadow.nanos()));
      marshal.record(entrant, shadow.nanos(), check.work(), now);
    } else if (!trust.isEarned()) {
      marshal.miss(entrant, Miss.INCONCLUSIVE, lost, now);
    }
  }
}
