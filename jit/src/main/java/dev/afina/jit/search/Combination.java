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
public record Combination(List<Choice> choices) {
  public static final Combination ORIGINAL = new Combination(List.of());

  /** Leaves out the choices that can have no effect beside the others. */
  public Combination {
    boolean hasArchive = choices.stream().anyMatch(choice -> choice.axis() == Axis.ARCHIVE);

    choices =
        choices.stream()
            .filter(choice -> hasArchive || choice.recordingFlags().isEmpty())
            .sorted(Comparator.comparing(Choice::axis))
            .toList();
  }

  public Optional<Choice> on(Axis axis) {
    return choices.stream().filter(choice -> choice.axis() == axis).findFirst();
  }

  public Combination only(Predicate<Choice> kept) {
    return new Combination(choices.stream().filter(kept).toList());
  }

  public Setup setup(Optional<Archive> archive) {
    return new Setup(
        choices.stream().flatMap(choice -> choice.flags().stream()).toList(),
        archive,
        on(Axis.COMPILERS).map(Choice::plans).orElse(Assignment.NONE));
  }

  public List<String> ids() {
    return choices.stream().map(Choice::id).toList();
  }

  public String name() {
    return choices.stream().map(Choice::name).collect(Collectors.joining("; "));
  }
}
