package dev.afina.settings;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Settings on different axes, in the order of the axes. */
record Combination(List<Setting> settings) {
  static final Combination USERS = new Combination(List.of());

  Combination {
    settings = settings.stream().sorted(Comparator.comparing(Setting::axis)).toList();
  }

  /** All that can be made of {@code settings}. */
  static List<Combination> allOf(List<Setting> settings) {
    List<Combination> all = new ArrayList<>(List.of(USERS));
    for (Setting setting : settings) {
      all.addAll(
          all.stream()
              .filter(each -> !each.has(setting.axis()))
              .map(each -> each.with(setting))
              .toList());
    }
    return all;
  }

  Optional<Setting> on(Axis axis) {
    return settings.stream().filter(setting -> setting.axis() == axis).findFirst();
  }

  boolean has(Axis axis) {
    return on(axis).isPresent();
  }

  /** {@code setting} takes the place of another on its axis. */
  Combination with(Setting setting) {
    return only(axis -> axis != setting.axis()).plus(new Combination(List.of(setting)));
  }

  Combination without(Setting setting) {
    return only(axis -> axis != setting.axis());
  }

  Combination plus(Combination other) {
    return new Combination(Stream.concat(settings.stream(), other.settings.stream()).toList());
  }

  Combination only(Predicate<Axis> kept) {
    return new Combination(settings.stream().filter(setting -> kept.test(setting.axis())).toList());
  }

  /** On how many axes the two differ. */
  long distanceTo(Combination other) {
    return Stream.of(Axis.values()).filter(axis -> !on(axis).equals(other.on(axis))).count();
  }

  double tolls() {
    return settings.stream().mapToDouble(Setting::toll).sum();
  }

  String description() {
    return settings.stream().map(Setting::description).collect(Collectors.joining("; "));
  }
}
