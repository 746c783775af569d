package dev.afina.jit.search;

import dev.afina.jit.jvm.Archive;
import dev.afina.jit.jvm.Setup;
import dev.afina.jit.plan.Assignment;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Choices on different axes, in the order of the axes. */
public record Candidate(List<Choice> choices) {
  public static final Candidate ORIGINAL = new Candidate(List.of());

  /** Leaves out the choices that can have no effect beside the others. */
  public Candidate {
    boolean hasC2 = choices.stream().noneMatch(Choice::turnsC2Off);
    // An agent and an archive exclude each other.
    boolean hasAgent =
        hasC2 && choices.stream().anyMatch(choice -> choice.axis() == Axis.SPECULATION);
    choices =
        choices.stream()
            .filter(choice -> !hasAgent || choice.axis() != Axis.ARCHIVE)
            .filter(choice -> hasC2 || !choice.axis().needsC2())
            .sorted(Comparator.comparing(Choice::axis))
            .toList();
  }

  public Optional<Choice> on(Axis axis) {
    return choices.stream().filter(choice -> choice.axis() == axis).findFirst();
  }

  public Candidate only(Predicate<Choice> kept) {
    return new Candidate(choices.stream().filter(kept).toList());
  }

  public Setup setup(Optional<Archive> archive) {
    return new Setup(
        choices.stream().flatMap(choice -> choice.flags().stream()).toList(),
        archive,
        on(Axis.COMPILERS).map(Choice::plans).orElse(Assignment.NONE));
  }

  public String name() {
    return choices.stream().map(Choice::name).collect(Collectors.joining("; "));
  }
}
