package dev.afina.frontend;

import java.util.function.Predicate;

/** Names the variables that generated code adds. */
public final class FreshNames {
  private FreshNames() {}

  /** The first free name among {@code stem} and the same followed by 2, 3 and so on. */
  public static String first(String stem, Predicate<String> isFree) {
    String name = stem;
    for (int number = 2; !isFree.test(name); number++) {
      name = stem + number;
    }
    return name;
  }
}
