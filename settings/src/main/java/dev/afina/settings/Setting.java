package dev.afina.settings;

import dev.afina.exec.recipe.Recipe;
import java.util.List;

/**
 * One answer on an axis. Gains are logarithms of speed-ups.
 *
 * @param value a flag, a compiler's name or a variable's value, by its axis
 * @param gain what it is believed to gain before any run
 * @param spread the standard deviation of that belief
 */
record Setting(Axis axis, String value, String description, double gain, double spread) {
  /** What it must gain to be worth the user's trouble. */
  double toll() {
    return axis.isCompiler() || axis == Axis.PGO ? 0.025 : 0.012;
  }

  /** The same, believed to pay since it did in an earlier tuning. */
  Setting favoured() {
    return new Setting(axis, value, description, Math.max(gain, 0) + spread / 2, spread);
  }

  boolean isAmong(Recipe.Settings recipe) {
    List<String> flags = recipe.flags().values().stream().flatMap(List::stream).toList();
    return switch (axis) {
      case C_COMPILER, FORTRAN_COMPILER -> recipe.compilers().containsValue(value);
      case LEVEL, TARGET, VECTOR_WIDTH, STACK_ARRAYS, MATH_ERRNO, LTO ->
          flags.stream().anyMatch(flag -> flag.startsWith(value));
      case PGO -> flags.stream().anyMatch(flag -> flag.startsWith("-fprofile-use"));
      case STATIC_HUGE_PAGES -> recipe.hugeStaticData();
      case MALLOC -> recipe.variables().containsKey("MALLOC_MMAP_MAX_");
      case HUGE_PAGES, PLACEMENT ->
          recipe.variables().values().stream().anyMatch(each -> each.contains(value));
      case SOURCES -> false;
    };
  }

  String id() {
    return axis + " " + value;
  }
}
