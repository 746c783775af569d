package dev.afina.frontend.cxx.memory;

import dev.afina.frontend.cxx.clang.Cursor;
import dev.afina.frontend.cxx.clang.CxxType;
import java.util.OptionalLong;

/** The named thing from which the way to a {@link Place} starts. */
public sealed interface Root {
  String name();

  /**
   * A variable that is declared before the nest.
   *
   * @param isPlain whether it is a variable of the nest's own function, or a global
   * @param isExposed whether a pointer or a reference may lead to it
   * @param value what an integer that never changes equals in this build
   */
  record Outer(
      Cursor declaration, String spelling, boolean isPlain, boolean isExposed, OptionalLong value)
      implements Root {
    @Override
    public String name() {
      return declaration.name();
    }
  }

  /** The pointer {@code this} of the nest's function. */
  record This(CxxType type) implements Root {
    @Override
    public String name() {
      return "self";
    }
  }

  /**
   * An object whose life begins in the nest.
   *
   * @param source its declaration or expression, which is the same in each reading
   */
  record Local(int id, String name, Cursor source) implements Root {}
}
