package dev.afina.tuner;

import dev.afina.exec.BadInput;
import dev.afina.exec.runner.BuildContext;
import dev.afina.exec.runner.Program;
import dev.afina.exec.runner.Runner;
import dev.afina.exec.trial.Configuration;
import dev.afina.tuner.compare.Tolerance;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;

/** Holds a configuration to a winner's checks, without a search or a race. */
public final class ResultCheck {
  private final OutputVerifier verifier;

  private record Given(Configuration configuration, Tolerance tolerance) implements Candidate {
    @Override
    public String description() {
      return "the recipe";
    }

    @Override
    public Configuration applyTo(Configuration base) {
      return configuration;
    }

    @Override
    public StrictCheck strictCheck(Configuration base) {
      return new StrictCheck(
          Configuration.ORIGINAL, configuration, tolerance, StrictCheck.Probes.NONE);
    }
  }

  /** Runs the original. */
  public ResultCheck(BuildContext build, Program program, Runner runner, OptionalInt threads)
      throws IOException {
    Evaluator evaluator = new Evaluator(runner, program.workload(), build.budget());
    verifier = new OutputVerifier(evaluator, build.progress(), false, List.of());
    var _ =
        new ThreadChoice(program, threads, runner.host().cores())
            .settle(evaluator, verifier, build);
  }

  /**
   * How its results differ from the original's, if they do. What keeps that unknown is {@link
   * BadInput}.
   */
  public Optional<String> fault(Configuration configuration, Tolerance tolerance)
      throws IOException {
    try {
      return verifier.fault(new Given(configuration, tolerance));
    } catch (NoWinner unchecked) {
      throw new BadInput("not-checked", unchecked.conclusion().explanation(), unchecked);
    }
  }
}
