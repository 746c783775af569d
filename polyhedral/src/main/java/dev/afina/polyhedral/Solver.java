package dev.afina.polyhedral;

import dev.afina.ir.MissedReason;
import dev.afina.ir.Origin;
import dev.afina.polyhedral.isl.Isl;
import dev.afina.polyhedral.isl.IslError;
import dev.afina.polyhedral.isl.OutOfTime;
import java.time.Duration;
import java.util.function.Supplier;

/** One nest's isl, whose failures are refusals of that nest. */
final class Solver implements AutoCloseable {
  private final Origin origin;
  private final Duration timeLimit;
  private final Isl isl;

  Solver(Origin origin, Duration timeLimit) {
    this.origin = origin;
    this.timeLimit = timeLimit;
    isl = new Isl(timeLimit);
  }

  Isl isl() {
    return isl;
  }

  /** What {@code work} allocates stays until this is closed. */
  <T> T lasting(Supplier<T> work) {
    return refusingOnFailure(() -> isl.lasting(work));
  }

  <T> T scoped(Supplier<T> work) {
    return refusingOnFailure(() -> isl.scoped(work));
  }

  private <T> T refusingOnFailure(Supplier<T> work) {
    try {
      return work.get();
    } catch (OutOfTime _) {
      throw MissedReason.TOO_COMPLEX.at(origin, timeLimit.toSeconds());
    } catch (IslError error) {
      throw MissedReason.SOLVER_FAILED.at(origin, String.valueOf(error.getMessage()));
    }
  }

  @Override
  public void close() {
    isl.close();
  }
}
