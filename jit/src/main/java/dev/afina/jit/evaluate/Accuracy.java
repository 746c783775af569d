package dev.afina.jit.evaluate;

import dev.afina.bytecode.Features;
import dev.afina.jit.learn.Example;
import dev.afina.jit.plan.Plan;
import java.util.Collection;
import java.util.List;
import java.util.function.Function;

/**
 * How often a prediction is one of the plans that a method was labelled with.
 *
 * @param ofMethods each method counting the same
 * @param ofTime each counting by its time
 */
public record Accuracy(int methods, double ofMethods, double ofTime) {
  static Accuracy of(Function<Features, Plan> predict, List<Example> examples) {
    Collection<List<Example>> methods = Example.byMethod(examples);
    List<List<Example>> right =
        methods.stream()
            .filter(rows -> {
              Plan predicted = predict.apply(rows.getFirst().features());
              return rows.stream().anyMatch(row -> row.plan().equals(predicted));
            })
            .toList();
    return new Accuracy(
        methods.size(), right.size() / (double) methods.size(), share(right) / share(methods));
  }

  private static double share(Collection<List<Example>> methods) {
    return methods.stream().mapToDouble(rows -> rows.getFirst().share()).sum();
  }
}
