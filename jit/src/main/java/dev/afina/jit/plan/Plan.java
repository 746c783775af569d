package dev.afina.jit.plan;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import dev.afina.exec.BadInput;
import java.util.Collections;
import java.util.EnumSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** How one method is compiled: at most one option for each knob. */
public record Plan(Set<Option> options) {
  public static final Plan DEFAULT = of();

  public Plan {
    Set<Option> effective = EnumSet.noneOf(Option.class);
    effective.addAll(options);
    if (effective.stream().map(Option::knob).distinct().count() < effective.size()) {
      throw new BadInput("usage", "a plan has options that exclude each other: " + effective);
    }
    if (effective.contains(Option.NO_C2)) {
      effective.removeAll(Set.of(Option.NODE_LIMIT, Option.PLAIN_LAYOUT));
    }
    options = Collections.unmodifiableSet(effective);
  }

  public static Plan of(Option... options) {
    return new Plan(Set.of(options));
  }

  /** Reads what {@link #toString} wrote. */
  @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
  public static Plan parse(String text) {
    return text.equals("default")
        ? DEFAULT
        : new Plan(Stream.of(text.split("\\+", -1)).map(Option::named).collect(Collectors.toSet()));
  }

  /** Every plan that can be made of {@code options}, the default one first. */
  public static List<Plan> allOf(Set<Option> options) {
    Set<Plan> plans = new LinkedHashSet<>(List.of(DEFAULT));
    for (Option option : new TreeSet<>(options)) {
      plans.addAll(plans.stream().map(plan -> plan.with(option)).toList());
    }
    return List.copyOf(plans);
  }

  /** With {@code option} in the place of any other for its knob. */
  public Plan with(Option option) {
    return new Plan(
        Stream.concat(options.stream().filter(it -> it.knob() != option.knob()), Stream.of(option))
            .collect(Collectors.toSet()));
  }

  public Plan without(Set<Option> unwanted) {
    return new Plan(
        options.stream().filter(it -> !unwanted.contains(it)).collect(Collectors.toSet()));
  }

  public boolean has(Option option) {
    return options.contains(option);
  }

  /** The part of it that can be changed in a running JVM. */
  public Plan directivesOnly() {
    return new Plan(options.stream().filter(Option::isDirective).collect(Collectors.toSet()));
  }

  /** As {@code no-c2+early}. */
  @JsonValue
  @Override
  public String toString() {
    return options.isEmpty()
        ? "default"
        : options.stream().map(Option::toString).collect(Collectors.joining("+"));
  }
}
