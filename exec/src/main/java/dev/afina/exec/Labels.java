package dev.afina.exec;

import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/** The names by which users and stored files know an enum's constants: {@code no-c2}. */
public final class Labels {
  private Labels() {}

  public static String of(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  /** The message for an unknown {@code label} calls the constants by their {@code kind}. */
  public static <E extends Enum<E>> E parse(Class<E> type, String label, String kind) {
    List<E> constants = List.of(type.getEnumConstants());
    return constants.stream()
        .filter(constant -> of(constant).equalsIgnoreCase(label))
        .findFirst()
        .orElseThrow(() ->
            new BadInput(
                "usage",
                "`%s` is no %s; choose from %s"
                    .formatted(
                        label,
                        kind,
                        constants.stream().map(Labels::of).collect(Collectors.joining(", ")))));
  }
}
