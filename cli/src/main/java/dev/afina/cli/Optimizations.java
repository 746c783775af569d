package dev.afina.cli;

import dev.afina.jit.tune.JvmOptimization;
import dev.afina.jit.tune.SpeculationOptimization;
import dev.afina.layout.tune.LayoutOptimization;
import dev.afina.loops.search.LoopOptimization;
import dev.afina.loops.search.LoopOptions;
import dev.afina.settings.SettingsOptimization;
import dev.afina.tuner.Optimization;
import java.util.List;
import java.util.Map;

/** Every optimization that {@code afina tune} knows. A new one is a line here. */
final class Optimizations {
  private Optimizations() {}

  static List<Optimization> all(
      LoopOptions loops, JvmOptimization.ModelSource model, Map<String, String> environment) {
    return List.of(
        new LoopOptimization(loops),
        new SettingsOptimization(),
        new LayoutOptimization(environment),
        new SpeculationOptimization(Installation::agent),
        new JvmOptimization(model));
  }
}
