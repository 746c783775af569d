package dev.afina.exec.compiler;

import java.nio.file.Path;
import java.util.List;

/**
 * How one family of compilers is asked for things. The defaults are what most have taken from gcc.
 */
public interface CompilerDialect {
  /** Whether one of the family says this to {@code --version}. */
  boolean answers(String version);

  /** After the user's flags, these have each operation round as it is written. */
  default List<String> strictArithmetic() {
    return List.of("-fno-fast-math", "-ffp-contract=off");
  }

  /** What a profile needs. It must not change the code. */
  default List<String> lineTables() {
    return List.of("-g1");
  }

  /**
   * Hands an object to the linker, safe from an earlier {@code -x} that would have it read as
   * source.
   */
  default List<String> linking(Path object) {
    return List.of("-Wl," + object);
  }

  /** Keeps large local arrays of Fortran off the stack, where OpenMP would put them. */
  default List<String> staticLocals() {
    return List.of();
  }

  /**
   * Has it list its predefined macros for the Fortran on its standard input. Empty if it cannot.
   */
  default List<String> listingFortranMacros() {
    return List.of();
  }

  default String linkTimeOptimization() {
    return "-flto";
  }

  /**
   * Whether a release fuses multiplications and additions under the user's {@code flags}, at a
   * level from 0 to 3.
   */
  default boolean fuses(int release, int level, List<String> flags) {
    return true;
  }
}
