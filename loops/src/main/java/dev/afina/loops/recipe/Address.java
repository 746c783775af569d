package dev.afina.loops.recipe;

import dev.afina.exec.recipe.Recipe;
import dev.afina.ir.Nest;
import dev.afina.ir.Variable;
import dev.afina.transform.Uses;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Names a nest by its procedure and its structure, so that edits elsewhere do not lose it.
 *
 * @param isRegion whether it is a stretch of statements, and not loops alone
 * @param ordinal of its first loop among those of the procedure, from 1. A region counts calls too.
 * @param length how many loops or calls in a row it has
 * @param lead how many other statements come before those in a region
 * @param writes the first few of the arrays that it changes, or else of the scalars
 */
public record Address(
    String procedure, boolean isRegion, int ordinal, int length, int lead, List<String> writes) {
  private static final int MOST_NAMES = 3;

  static List<String> writesOf(Nest nest) {
    Set<Variable> counters = Uses.counters(nest.nodes());
    List<Variable> outer =
        Uses.changed(nest.nodes()).stream()
            .filter(each -> each.home() != Variable.Home.NEST && !counters.contains(each))
            .toList();
    boolean hasArrays = outer.stream().anyMatch(each -> each.rank() > 0);
    return outer.stream()
        .filter(each -> !hasArrays || each.rank() > 0)
        .map(each -> each.name().replaceAll("[^\\w.%]", ""))
        .distinct()
        .sorted(String.CASE_INSENSITIVE_ORDER)
        .limit(MOST_NAMES)
        .toList();
  }

  /** Whether {@code other} may be this nest after an edit. */
  boolean isLike(Address other) {
    return procedure.equals(other.procedure)
        && isRegion == other.isRegion
        && length == other.length
        && writesTheSame(other.writes);
  }

  boolean writesTheSame(List<String> others) {
    return String.join(",", writes).equalsIgnoreCase(String.join(",", others));
  }

  Map<String, String> fields() {
    Map<String, String> fields = new LinkedHashMap<>();
    fields.put(isRegion ? "region" : "loop", Integer.toString(ordinal));
    if (length > 1) {
      fields.put("length", Integer.toString(length));
    }
    if (lead > 0) {
      fields.put("lead", Integer.toString(lead));
    }
    fields.put("writes", String.join(",", writes));
    return fields;
  }

  static Address of(Recipe.Step step) {
    boolean isRegion = step.field("region").isPresent();
    return new Address(
        step.procedure(),
        isRegion,
        number(step, isRegion ? "region" : "loop", 1),
        Math.max(1, number(step, "length", 1)),
        number(step, "lead", 0),
        step.list("writes"));
  }

  private static int number(Recipe.Step step, String field, int usual) {
    String value = step.field(field).orElse(Integer.toString(usual));
    if (!value.matches("\\d{1,6}")) {
      throw StepPlan.damaged(step, field + "=" + value + " is no number");
    }
    return Integer.parseInt(value);
  }

  String phrase() {
    return "%s %d of %s".formatted(isRegion ? "region" : "loop", ordinal, procedure);
  }
}
