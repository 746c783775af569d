package dev.afina.frontend.fortran.read;

import dev.afina.frontend.fortran.flow.FlowAnalysis;
import dev.afina.frontend.fortran.flow.Structure;
import dev.afina.frontend.fortran.parse.Action;
import dev.afina.frontend.fortran.scope.Scope;
import dev.afina.frontend.fortran.scope.Step;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.IntStream;

/** Where a unit first names each variable, recorded separately for each loop and each scope. */
final class FirstMentions {
  private static final int NO_LOOP = -1;

  private record Key(String name, int loop, Scope scope) {}

  private final Structure structure;
  private final Map<Key, Integer> positions = new HashMap<>();

  FirstMentions(FlowAnalysis flow) {
    structure = flow.structure();
    for (int at = 0; at < structure.size(); at++) {
      Step step = structure.step(at);
      if (step.syntax() instanceof Action && !flow.mayBeAbsent(at)) {
        int loop =
            step.syntax() instanceof Action.Do ? at : structure.nearestLoop(at).orElse(NO_LOOP);
        for (String name : step.mentions()) {
          positions.putIfAbsent(new Key(name, loop, step.scope()), at);
        }
      }
    }
  }

  /** Whether every build names {@code name} before {@code position}, outside earlier loops. */
  boolean precede(String name, int position) {
    return IntStream.concat(IntStream.of(NO_LOOP), structure.around(position))
        .anyMatch(loop ->
            structure
                .step(position)
                .scope()
                .outwards()
                .anyMatch(scope ->
                    positions.getOrDefault(new Key(name, loop, scope), position) < position));
  }
}
