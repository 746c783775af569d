package dev.afina.transform;

import java.util.List;
import java.util.stream.Stream;

/** Builds immutable lists from others. */
public final class Lists {
  private Lists() {}

  public static <T> List<T> append(List<T> list, T last) {
    return Stream.concat(list.stream(), Stream.of(last)).toList();
  }
}
