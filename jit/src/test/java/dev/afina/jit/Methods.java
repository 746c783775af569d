package dev.afina.jit;

import dev.afina.bytecode.Features;
import dev.afina.bytecode.MethodId;
import dev.afina.jit.learn.Example;
import dev.afina.jit.plan.Plan;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Made-up methods, for the tests of what learns from them. */
public final class Methods {
  private Methods() {}

  public static MethodId id(int number) {
    return new MethodId("app/Main", "m" + number, "()V");
  }

  /** All its other features are 0. */
  public static Features features(int size, boolean loops) {
    Map<String, Double> given = Map.of("bytecodes", (double) size, "Looping", loops ? 1.0 : 0.0);
    return new Features(
        Features.NAMES.stream().map(name -> given.getOrDefault(name, 0.0)).toList());
  }

  /** Methods with a loop want {@code ifLooping}, and the others want {@code otherwise}. */
  public static List<Example> examples(Plan ifLooping, Plan otherwise) {
    return IntStream.range(0, 200)
        .mapToObj(number -> {
          boolean loops = number % 2 == 0;
          return new Example(
              "app",
              id(number),
              features(10 + number, loops),
              loops ? ifLooping : otherwise,
              0.005,
              0.5);
        })
        .toList();
  }
}
