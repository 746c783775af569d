package dev.afina.transform;

import dev.afina.ir.Nest;
import dev.afina.ir.Node;
import dev.afina.ir.Variable;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * The pairs of variables that may share storage.
 *
 * @param guarded whether a test at run time rules out every overlap that can be tested
 */
public record Aliasing(Set<Set<Variable>> aliasPairs, boolean guarded) {

  public static Aliasing of(Nest nest, boolean guarded) {
    return new Aliasing(
        nest.overlaps().stream()
            .filter(overlap -> !guarded || !overlap.testable())
            .map(overlap -> Set.copyOf(List.of(overlap.first(), overlap.second())))
            .collect(Collectors.toSet()),
        guarded);
  }

  public boolean isAliased(Variable variable) {
    return aliasPairs.stream().anyMatch(pair -> pair.contains(variable));
  }

  /** The variables whose values {@code nodes} may change, under whatever name. */
  public Set<Variable> changing(List<Node> nodes) {
    Set<Variable> modified = Uses.modified(nodes);
    Set<Variable> changing = new HashSet<>(modified);
    aliasPairs.stream()
        .filter(pair -> !Collections.disjoint(pair, modified))
        .forEach(changing::addAll);
    return changing;
  }
}
