package dev.afina.jit.tune;

import dev.afina.bytecode.MethodId;
import dev.afina.jit.plan.Assignment;
import dev.afina.jit.profile.Profile;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * A method that took much time, to run or to compile.
 *
 * @param predicted the model's plan for it
 * @param plan the winner's
 */
public record HotMethod(
    String method, double runSeconds, double compileSeconds, String predicted, String plan) {
  private static final int LISTED = 16;

  /** What a profile has shown, and the plans that the model made of it. */
  record Evidence(Profile profile, Assignment predicted) {
    List<HotMethod> hottest(Assignment winner) {
      Map<MethodId, Double> run = profile.runSeconds(frame -> !frame.inlined());
      Map<MethodId, Double> compile = profile.compileSeconds();
      return Stream.concat(run.keySet().stream(), compile.keySet().stream())
          .distinct()
          .filter(method -> !method.owner().startsWith("jdk/jfr/"))
          .map(method ->
              new HotMethod(
                  method.toString(),
                  run.getOrDefault(method, 0.0),
                  compile.getOrDefault(method, 0.0),
                  predicted.listedFor(method).toString(),
                  winner.listedFor(method).toString()))
          .sorted(Comparator.comparingDouble(it -> -it.runSeconds() - it.compileSeconds()))
          .limit(LISTED)
          .toList();
    }
  }
}
