package dev.afina.frontend;

import dev.afina.ir.Expr;
import dev.afina.ir.MissedReason;
import dev.afina.ir.Node;
import dev.afina.ir.Node.If;
import dev.afina.ir.Origin;
import dev.afina.ir.Refusal;
import dev.afina.ir.Variable;
import dev.afina.transform.Flow;
import dev.afina.transform.Rewrite;
import dev.afina.transform.Uses;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;

/**
 * Leaves out of a region what cannot be read and stands under an option, as in {@code if (verbose)
 * print ...}. That the option is off becomes a premise, so a run that turns it on gets the
 * original.
 *
 * <p>A reading that fails leaves a reader in no state to go on. So it fails as a whole, and the
 * next one knows the branch.
 */
public final class UntakenBranches {
  private static final int MOST_READINGS = 24;

  /** The lines of a branch, which also tell it from others. */
  public record Lines(Path file, int first, int last, int position) {}

  private final SampledLines samples;
  private final Set<Lines> untaken = new HashSet<>();

  /** Those whose condition has turned out to change in the region. */
  private final Set<Lines> varying = new HashSet<>();

  private final Map<Expr, Set<Lines>> conditions = new LinkedHashMap<>();
  private boolean hasLearned;

  public UntakenBranches(SampledLines samples) {
    this.samples = samples;
  }

  /** For a nest, which has no other nests to fall back on if an option is on. */
  public static UntakenBranches none() {
    return new UntakenBranches((_, _, _) -> true);
  }

  /** Repeats {@code reading} for as long as its refusal has shown a way past. */
  public <T> T retrying(Supplier<T> reading) {
    for (int count = 1; ; count++) {
      conditions.clear();
      hasLearned = false;
      try {
        return reading.get();
      } catch (Refusal refusal) {
        if (!hasLearned || count == MOST_READINGS) {
          throw refusal;
        }
      }
    }
  }

  /** An {@code if} whose first branch has these {@code lines}. */
  public List<Node> choice(
      Expr condition,
      Lines lines,
      Origin origin,
      Supplier<List<Node>> whenTrue,
      Supplier<List<Node>> whenFalse) {
    boolean isOption = isOption(condition) && !varying.contains(lines);
    if (isOption && untaken.contains(lines)) {
      conditions.computeIfAbsent(condition, _ -> new HashSet<>()).add(lines);
      return whenFalse.get();
    }
    List<Node> taken;
    try {
      taken = whenTrue.get();
    } catch (Refusal refusal) {
      hasLearned =
          hasLearned
              || (isOption
                  && !samples.hasSamples(lines.file(), lines.first(), lines.last())
                  && untaken.add(lines));
      throw refusal;
    }
    return List.of(new If(condition, taken, whenFalse.get(), origin));
  }

  /** Whether a guard can evaluate it without a trap or an exception. */
  private static boolean isOption(Expr condition) {
    return Flow.cannotFail(condition)
        && Uses.reads(condition).findAny().isPresent()
        && Uses.reads(condition).noneMatch(read -> read.home() == Variable.Home.NEST)
        && condition.walk().noneMatch(part -> part.type().rounds() || Flow.mayOverflow(part));
  }

  /**
   * That the options of this reading are off.
   *
   * @param mayChange whether the region may change a variable, under whatever name
   * @throws Refusal if it may change one of them, so that the reading starts again
   */
  public List<Expr> premises(Predicate<Variable> mayChange, Origin origin) {
    conditions.forEach((condition, branches) -> {
      if (Uses.reads(condition).anyMatch(mayChange)) {
        hasLearned |= varying.addAll(branches);
      }
    });
    if (hasLearned) {
      throw MissedReason.TOO_MANY_OPTIONS.at(origin);
    }
    return conditions.keySet().stream().map(Rewrite::not).toList();
  }
}
