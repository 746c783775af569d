package dev.afina.loops.venue;

import dev.afina.build.Build;
import dev.afina.build.Program;
import dev.afina.build.Variant;
import dev.afina.exec.Host;
import dev.afina.exec.trial.Executor;
import dev.afina.exec.trial.Outcome;
import dev.afina.exec.trial.Trial;
import dev.afina.polyhedral.Machine;
import java.io.IOException;
import java.util.List;

/** Where versions of the program are built and run. */
public interface Venue {
  /** Its builds are all made on the machine of the {@link #executor}. */
  Program program();

  /** Runs on one machine, so that any two of its outcomes can be compared. */
  Executor executor();

  Host host();

  /** With one thread for each of its processors. */
  Machine machine();

  /** How many trials can run side by side, each on a machine of its own. */
  int lanes() throws IOException;

  /** Deals the builds out to the lanes, in turn. */
  List<Build> buildApart(List<Variant> variants, double limitSeconds) throws IOException;

  /** Runs each trial where it was built. Their probes all count in the {@link #executor}'s time. */
  List<Outcome> runApart(List<Trial> trials) throws IOException;
}
