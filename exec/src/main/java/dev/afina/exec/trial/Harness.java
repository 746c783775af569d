package dev.afina.exec.trial;

import java.nio.file.Path;
import java.util.function.Function;

/**
 * A workload that runs with any copy of one executable in its place.
 *
 * @param program the user's path of it, by which the history knows it
 * @param executable the build of it that is to be improved
 * @param label by which the history lists a run
 * @param trials the workload with a given copy; its limit is still to be set
 */
public record Harness(
    Path program, Path executable, String label, Executor executor, Function<Path, Trial> trials) {
  public Trial trialOf(Path binary) {
    return trials.apply(binary);
  }
}
