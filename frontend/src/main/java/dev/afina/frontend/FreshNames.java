package dev.afina.frontend;

import java.util.function.Predicate;

/** Names the variables that generated code adds. */
public final class FreshNames {
  private FreshNames() {}

  /** The first of {@code stem}, {@code stem2}, {@code stem3} and so on that is free. */
  public static String first(String stem, Predicate<String> isFree) {
    String name = stem;
    for (int number = 2; !isFree.test(name); number++) {
      name = stem + number;
    }
    return name;
  }
}
