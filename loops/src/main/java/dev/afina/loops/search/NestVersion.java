package dev.afina.loops.search;

import dev.afina.ir.Version;
import dev.afina.polyhedral.Plan;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What may stand in the place of a nest. */
sealed interface NestVersion {
  Optional<Version> version();

  /** In characters. */
  int codeSize();

  default List<String> changes() {
    return version().map(Version::changes).orElse(List.of());
  }

  default boolean reassociated() {
    return version().filter(Version::reassociated).isPresent();
  }

  default boolean usesThreads() {
    return version().filter(Version::usesThreads).isPresent();
  }

  default boolean needsWholeProgram() {
    return tunedPlan().filter(Plan::needsWholeProgram).isPresent();
  }

  default Optional<Plan> tunedPlan() {
    return this instanceof Tuned tuned ? Optional.of(tuned.plan()) : Optional.empty();
  }

  /** Whether its floor is higher than the one that the search uses. */
  default boolean isRaised() {
    return !equals(underLowestFloor());
  }

  /** What this version is known as in the standings. */
  default NestVersion underLowestFloor() {
    return this instanceof Tuned tuned
        ? new Tuned(new Plan(tuned.plan().strategy()), tuned.code(), tuned.codeSize())
        : this;
  }

  default String description() {
    return version().isPresent() ? String.join("; ", changes()) : "the original";
  }

  /** The nest as its author wrote it. */
  record Original() implements NestVersion {
    @Override
    public Optional<Version> version() {
      return Optional.empty();
    }

    @Override
    public int codeSize() {
      return 0;
    }
  }

  /** The code that a plan gave. No two of a nest's have the same plan. */
  record Tuned(Plan plan, Version code, int codeSize) implements NestVersion {
    @Override
    public Optional<Version> version() {
      return Optional.of(code);
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Tuned tuned && plan.equals(tuned.plan);
    }

    @Override
    public int hashCode() {
      return plan.hashCode();
    }
  }
}
