package dev.afina.tuner.account;

import static java.util.stream.Collectors.groupingBy;

import dev.afina.exec.profile.Category;
import dev.afina.exec.profile.Frame;
import dev.afina.exec.profile.Profile;
import dev.afina.exec.profile.Sample;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * What a sample is charged to: a procedure, a library's function, or a whole category. Each sample
 * has exactly one, so their shares add up to 1.
 *
 * @param file of a procedure; otherwise empty
 */
record CostCentre(Category category, String name, String file) {
  static Map<CostCentre, List<Sample>> samplesOf(Profile profile, Sources sources) {
    return profile.samples().stream()
        .collect(
            groupingBy(sample -> of(sample, sources), LinkedHashMap::new, Collectors.toList()));
  }

  private static CostCentre of(Sample sample, Sources sources) {
    List<Frame> frames =
        sample.category() == Category.PROGRAM ? ownFrames(sample, sources) : List.of();
    String name =
        switch (sample.category()) {
          case PROGRAM -> frames.isEmpty() ? "other procedures" : frames.getFirst().procedure();
          case LIBRARY ->
              sample.stack().isEmpty() ? "other libraries" : sample.stack().getFirst().procedure();
          case MATH_LIBRARY -> "the math library";
          case MALLOC -> "malloc";
          case MPI -> "MPI";
          case OPEN_MP -> "OpenMP's runtime";
          case KERNEL -> "the kernel";
          case WAITING -> "waiting";
        };
    return new CostCentre(
        sample.category(), name, frames.isEmpty() ? "" : frames.getFirst().file());
  }

  /** The frames in the user's files, the innermost first, or else the best that the sample has. */
  static List<Frame> ownFrames(Sample sample, Sources sources) {
    List<Frame> users = sample.stack().stream().filter(sources::isUsers).toList();
    if (sample.category() != Category.PROGRAM) {
      return users;
    }
    boolean withoutLines = !sample.stack().isEmpty() && sample.stack().getFirst().file().isEmpty();
    return users.isEmpty() || withoutLines ? sample.stack() : users;
  }
}
