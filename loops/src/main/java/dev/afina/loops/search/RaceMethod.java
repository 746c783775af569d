package dev.afina.loops.search;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** How the versions of a nest are compared. It follows from how often the nest is entered. */
sealed interface RaceMethod {
  /** Leaves room in a build for the original and the best version so far. */
  int MOST_CHALLENGERS = RaceReading.MOST_VERSIONS - 2;

  /** That of a nest's first race, which also counts its calls. */
  RaceMethod FIRST = new Interleaved(MOST_CHALLENGERS);

  /** How many new versions one trial can time. */
  int challengers();

  /** The versions take turns from call to call. */
  record Interleaved(int challengers) implements RaceMethod {
    private static final int CALLS_FOR_A_VERSION = 3;

    /** Fewer calls than this do not make a race. */
    private static final int FEWEST_CALLS = 8;

    /** Behind a long set-up, so many calls are still too few to start the program for. */
    private static final int FEW_CALLS = 24;

    /** A size gets a snapshot if it takes this part of what the costliest in its run does. */
    private static final double COSTLY = 0.3;

    /**
     * The method for the next race, given the {@code classes} of calls that a trial has seen.
     *
     * @param allCalls how many there are in all, if the trial ran to its end
     */
    RaceMethod after(
        List<? extends SizeClass<?>> classes,
        OptionalLong allCalls,
        boolean mayFork,
        boolean hasLongSetUp) {
      Optional<SizeClass<?>> costliest = costliest(classes.stream());
      if (costliest.filter(sizes -> !sizes.decided()).isEmpty()) {
        return this;
      }
      long calls = costliest.get().calls();
      RaceMethod inProcess =
          calls < FEWEST_CALLS
              ? new WholeRuns(allCalls.orElse(Long.MAX_VALUE))
              : new Interleaved(Math.clamp(calls / CALLS_FOR_A_VERSION - 1, 1, MOST_CHALLENGERS));
      return mayFork && calls < (hasLongSetUp ? FEW_CALLS : FEWEST_CALLS)
          ? new Snapshots(costly(classes), inProcess)
          : inProcess;
    }

    private static Optional<SizeClass<?>> costliest(Stream<? extends SizeClass<?>> classes) {
      return classes
          .<SizeClass<?>>map(sizes -> sizes)
          .max(Comparator.comparingDouble(SizeClass::seconds));
    }

    private static Set<Integer> costly(List<? extends SizeClass<?>> classes) {
      return classes.stream()
          .filter(sizes ->
              classes.stream()
                  .filter(other -> other.run() == sizes.run())
                  .allMatch(other -> sizes.seconds() >= COSTLY * other.seconds()))
          .map(SizeClass::number)
          .collect(Collectors.toSet());
    }
  }

  /**
   * Each version runs the first call of these sizes in a forked child.
   *
   * @param fallback for a program that turns out to be unsafe to fork
   */
  record Snapshots(Set<Integer> sizeClasses, RaceMethod fallback) implements RaceMethod {
    @Override
    public int challengers() {
      return MOST_CHALLENGERS;
    }
  }

  /** One version makes all the {@code calls} of a trial. */
  record WholeRuns(long calls) implements RaceMethod {
    @Override
    public int challengers() {
      return 1;
    }
  }
}
