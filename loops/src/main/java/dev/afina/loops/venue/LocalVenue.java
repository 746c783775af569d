package dev.afina.loops.venue;

import dev.afina.build.Build;
import dev.afina.build.Program;
import dev.afina.build.Variant;
import dev.afina.build.Workshop;
import dev.afina.exec.Host;
import dev.afina.exec.trial.Executor;
import dev.afina.exec.trial.LocalExecutor;
import dev.afina.exec.trial.Outcome;
import dev.afina.exec.trial.Trial;
import dev.afina.loops.ThisMachine;
import dev.afina.polyhedral.Machine;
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
