package dev.afina.source.venue;

import dev.afina.core.result.Host;
import dev.afina.core.trial.Executor;
import dev.afina.core.trial.LocalExecutor;
import dev.afina.core.trial.Outcome;
import dev.afina.core.trial.Trial;
import dev.afina.schedule.Machine;
import dev.afina.source.ThisMachine;
import dev.afina.source.build.Build;
import dev.afina.source.build.Program;
import dev.afina.source.build.Variant;
import dev.afina.source.build.Workshop;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** This machine. */
public record LocalVenue(Program program, Executor executor, Host host, Machine machine)
    implements Venue {
  public static LocalVenue of(Workshop workshop, Program program) throws IOException {
    return new LocalVenue(
        program,
        new LocalExecutor(workshop.supervisor(), workshop.tree()),
        Host.current(),
        ThisMachine.describe());
  }

  @Override
  public int lanes() {
    return 1;
  }

  @Override
  public List<Build> buildApart(List<Variant> variants, double limitSeconds) throws IOException {
    return program.build(variants, limitSeconds);
  }

  @Override
  public List<Outcome> runApart(List<Trial> trials) throws IOException {
    List<Outcome> outcomes = new ArrayList<>();
    for (Trial trial : trials) {
      outcomes.add(executor.run(trial));
    }
    return outcomes;
  }
}
