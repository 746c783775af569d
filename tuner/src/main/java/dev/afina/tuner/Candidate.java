package dev.afina.tuner;

import dev.afina.exec.trial.Configuration;
import dev.afina.tuner.compare.Tolerance;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/** A change to the program that a {@link Search} proposes. */
public interface Candidate {
  /** What it does, as a short phrase. */
  String description();

  Configuration applyTo(Configuration base);

  /** The options of a tool that make it, for the report. */
  default List<String> flags() {
    return List.of();
  }

  /** Whether it adds threads, so that its gain on one thread is worth measuring. */
  default boolean usesThreads() {
    return false;
  }

  /**
   * What a patch may hold of it, if anything. That is less where its sources are right only in the
   * whole program as it is built now.
   */
  default Optional<Candidate> forPatch() {
    return Optional.of(this);
  }

  /** What must give the same bits in the strict build. It is asked only if sources change. */
  default StrictCheck strictCheck(Configuration base) throws IOException, CheckFailure {
    return new StrictCheck(
        Configuration.ORIGINAL, applyTo(base), Tolerance.EXACT, StrictCheck.Probes.NONE);
  }
}
