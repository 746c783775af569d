package dev.afina.jit.learn;

import dev.afina.bytecode.Features;
import dev.afina.bytecode.MethodId;
import dev.afina.jit.plan.Plan;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.stream.Collectors;

/**
 * A method, and one plan that suits it.
 *
 * @param share its time under the default plan, over the time of the whole run
 * @param gain the part of its time that the plan saves
 */
public record Example(
    String program, MethodId method, Features features, Plan plan, double share, double gain) {

  /** Groups the rows by method, in the order of first appearance. */
  public static Collection<List<Example>> byMethod(List<Example> examples) {
    return examples.stream()
        .collect(
            Collectors.groupingBy(
                example -> List.of(example.program, example.method),
                LinkedHashMap::new,
                Collectors.toList()))
        .values();
  }
}
