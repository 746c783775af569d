package dev.afina.jit.plan;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.afina.bytecode.MethodId;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * The plans of a program's methods, in HotSpot's terms.
 *
 * @param plans keyed by the pattern that matches the single method
 * @param usual the plan of the other methods that {@code packages} match
 */
public record Assignment(Map<String, Plan> plans, Plan usual, List<String> packages) {
  public static final Assignment NONE = of(Map.of());

  /** A sixteenth of C2's own limit. */
  private static final int NODE_LIMIT = 5000;

  public Assignment {
    Map<String, Plan> unusual = new TreeMap<>(plans);
    unusual.values().removeIf(usual::equals);
    plans = Collections.unmodifiableMap(unusual);
    packages = List.copyOf(packages);
  }

  /** All other methods keep the default plan. */
  public static Assignment of(Map<MethodId, Plan> plans) {
    return new Assignment(byPattern(plans), Plan.DEFAULT, List.of());
  }

  private static Map<String, Plan> byPattern(Map<MethodId, Plan> plans) {
    Map<String, Plan> named = new HashMap<>();
    plans.forEach((method, plan) -> Patterns.of(method).ifPresent(it -> named.put(it, plan)));
    return named;
  }

  /** The default, if the method is not listed by itself. */
  public Plan listedFor(MethodId method) {
    return Patterns.of(method).map(plans::get).orElse(Plan.DEFAULT);
  }

  /** One plan for every method in the packages of these classes. */
  public static Assignment uniform(Collection<String> owners, Plan plan) {
    return new Assignment(Map.of(), plan, Patterns.ofPackages(owners));
  }

  /**
   * The most common plan goes to the methods' whole packages, and only the others are listed. The
   * JVM searches its lists from end to end whenever it thinks of compiling a method.
   */
  public static Assignment widely(Map<MethodId, Plan> plans) {
    Plan usual =
        countByPlan(plans.values()).stream()
            .map(Map.Entry::getKey)
            .filter(plan -> !plan.has(Option.INLINE) && !plan.has(Option.DONT_INLINE))
            .findFirst()
            .orElse(Plan.DEFAULT);
    return new Assignment(
        byPattern(plans),
        usual,
        Patterns.ofPackages(plans.keySet().stream().map(MethodId::owner).toList()));
  }

  /** How often each of the {@code plans} occurs, the most common first. */
  public static List<Map.Entry<Plan, Long>> countByPlan(Collection<Plan> plans) {
    return plans.stream()
        .collect(Collectors.groupingBy(plan -> plan, LinkedHashMap::new, Collectors.counting()))
        .entrySet()
        .stream()
        .sorted(Map.Entry.<Plan, Long>comparingByValue().reversed())
        .toList();
  }

  /**
   * One directive per set of options, which stays below the JVM's limit of 49. The JVM uses the
   * first that matches.
   */
  public ArrayNode directives() {
    ArrayNode directives = JsonNodeFactory.instance.arrayNode();
    Plan otherwise = usual.directivesOnly();
    Map<Plan, ArrayNode> matches = new HashMap<>();
    plans.forEach((pattern, plan) -> {
      if (!plan.directivesOnly().equals(otherwise)) {
        matches
            .computeIfAbsent(plan.directivesOnly(), it -> describe(it, directives.addObject()))
            .add(pattern);
      }
    });
    if (!otherwise.equals(Plan.DEFAULT) && !packages.isEmpty()) {
      packages.forEach(describe(otherwise, directives.addObject())::add);
    }
    return directives;
  }

  /** Returns the directive's list of patterns, still empty. */
  private static ArrayNode describe(Plan plan, ObjectNode directive) {
    ArrayNode match = directive.putArray("match");
    ObjectNode c1 = directive.putObject("c1").put("Enable", true);
    ObjectNode c2 = directive.putObject("c2").put("Enable", true);
    for (Option option : plan.options()) {
      switch (option) {
        case NO_C2 -> c2.put("Exclude", true);
        case NO_C1 -> c1.put("Exclude", true);
        case NO_CALLEES -> List.of(c1, c2).forEach(it -> it.put("inline", "-*.*"));
        case FOREGROUND -> List.of(c1, c2).forEach(it -> it.put("BackgroundCompilation", false));
        case NODE_LIMIT -> c2.put("MaxNodeLimit", NODE_LIMIT);
        case PLAIN_LAYOUT -> c2.put("BlockLayoutByFrequency", false);
        case EARLY, LATE, INLINE, DONT_INLINE -> throw new AssertionError(option + " is a command");
      }
    }
    return match;
  }

  /** The lines of a compile command file. The JVM uses the last that matches. */
  public List<String> commands() {
    List<String> commands = new ArrayList<>();
    packages.forEach(pattern -> command(pattern, usual, Plan.DEFAULT, commands));
    plans.forEach((pattern, plan) -> command(pattern, plan, usual, commands));
    return commands;
  }

  private static void command(String pattern, Plan plan, Plan otherwise, List<String> commands) {
    if (!thresholdScale(plan).equals(thresholdScale(otherwise))) {
      commands.add("CompileThresholdScaling," + pattern + "," + thresholdScale(plan));
    }
    if (plan.has(Option.INLINE) || plan.has(Option.DONT_INLINE)) {
      commands.add((plan.has(Option.INLINE) ? "inline," : "dontinline,") + pattern);
    }
  }

  private static String thresholdScale(Plan plan) {
    return plan.has(Option.EARLY) ? "0.1" : plan.has(Option.LATE) ? "10.0" : "1.0";
  }
}
