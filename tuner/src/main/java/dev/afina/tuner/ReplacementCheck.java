package dev.afina.tuner;

import dev.afina.exec.trial.Configuration;
import dev.afina.tuner.race.Confirmation;
import dev.afina.tuner.race.Rounds;
import dev.afina.tuner.race.Speedup;
import java.io.IOException;
import java.util.Optional;

/**
 * Decides whether a new build of a program may take the place of the one in use. It need not be
 * faster, only no slower.
 */
public record ReplacementCheck(Evaluator evaluator, OutputVerifier verifier) {
  /** A larger binary starts a little later, which is all that a very short check could show. */
  private static final double START_SECONDS = 0.01;

  /** Why {@code offered} must not replace {@code present}, if it must not. */
  public Optional<String> whyNot(Configuration present, Configuration offered) throws IOException {
    double seconds = verifier.baseSeconds();
    Rounds rounds = Rounds.fitting(seconds, seconds, 0, evaluator.budget().remaining());
    try {
      Optional<Speedup> speedup =
          new Confirmer(evaluator, verifier)
              .run(present, verifier.base().of(offered), rounds, Confirmation.NONE)
              .speedup();
      return speedup.isEmpty()
          ? Optional.of("the check did not end in time")
          : speedup
              .filter(found -> found.high() < seconds / (seconds + START_SECONDS))
              .map(found ->
                  "the program has %.2f times its present speed".formatted(found.estimate()));
    } catch (CheckFailure fault) {
      return Optional.of(fault.difference());
    } catch (NoWinner none) {
      return Optional.of(none.conclusion().explanation());
    }
  }
}
