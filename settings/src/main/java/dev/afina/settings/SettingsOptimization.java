package dev.afina.settings;

import dev.afina.build.SourceProgram;
import dev.afina.exec.runner.Program;
import dev.afina.tuner.Findings;
import dev.afina.tuner.NoWinner;
import dev.afina.tuner.Optimization;
import dev.afina.tuner.Search;
import dev.afina.tuner.SearchContext;
import dev.afina.tuner.result.Verdict;
import java.io.IOException;

/** Builds a program with other compilers and flags, and runs it with other variables. */
public final class SettingsOptimization implements Optimization {
  /** A shorter run is mostly the start of a process. */
  private static final double LEAST_SECONDS = 0.02;

  @Override
  public String name() {
    return "settings";
  }

  @Override
  public Stage stage() {
    return Stage.COMPILE;
  }

  @Override
  public boolean appliesTo(Program program) {
    return program instanceof SourceProgram && program.isCompiled();
  }

  /** Whole runs are all that it can time, and PGO takes two builds for each candidate. */
  @Override
  public double usualSeconds(double runSeconds, double buildSeconds) {
    return 40 * runSeconds + 9 * buildSeconds;
  }

  /** Its candidates are few. */
  @Override
  public double budgetWeight() {
    return 0.25;
  }

  @Override
  public Findings nothingFound() {
    return Findings.empty("choices");
  }

  @Override
  public Search<?> open(SearchContext context) throws IOException {
    if (context.baseSeconds() < LEAST_SECONDS) {
      throw new NoWinner(Verdict.NOTHING_TO_TRY, "the run is too short to tell settings apart");
    }
    context.progress().step("trying settings");
    Facts facts = Facts.of(context);
    if (new SettingsSpace(facts).settings().isEmpty()) {
      throw new NoWinner(Verdict.NOTHING_TO_TRY, "your build and your runs leave no setting open");
    }
    return new SettingsSearch(context, facts, Trainer.of(context));
  }
}
