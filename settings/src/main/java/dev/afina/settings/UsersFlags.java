package dev.afina.settings;

import dev.afina.build.Toolchain;
import dev.afina.exec.compiler.Compiler;
import java.util.List;
import java.util.regex.Pattern;

/**
 * What the user's build has chosen for one language.
 *
 * @param calls all that compile it
 * @param hottest the one for the file that takes most time
 */
record UsersFlags(List<Toolchain.Call> calls, Toolchain.Call hottest) {
  /** Another compiler may pass over these in silence, or check less under them. */
  private static final String CHECKS =
      "-f(sanitize|check|bounds-check|fpe-|init-|trapv|stack-check|harden|non-call-exceptions"
          + "|signaling-nans|rounding-math|trapping-math|float-store|excess-precision|cx-|fp-model"
          + "|fp-exception|profile-|instrument|test-coverage).*|--coverage|-pg?|-mfpmath=.*";

  Compiler compiler() {
    return hottest.compiler();
  }

  /** Whether any call has a flag that matches. */
  boolean has(String regex) {
    return !matching(regex).isEmpty();
  }

  List<String> matching(String regex) {
    return calls.stream()
        .flatMap(call -> call.flags().stream())
        .filter(Pattern.compile(regex).asMatchPredicate())
        .distinct()
        .toList();
  }

  /** From 0 to 3. Those for size and for debugging count as 1. */
  int level() {
    return switch (hottest.level()) {
      case "-O0" -> 0;
      case "-O", "-O1", "-Og", "-Os", "-Oz" -> 1;
      case "-O2" -> 2;
      default -> 3;
    };
  }

  boolean namesTarget() {
    return has("-m(arch|cpu)=.*|-m(no-)?(s?sse|avx|fma|bmi|sve).*|-m32|--?target.*");
  }

  boolean asksForChecks() {
    return has(CHECKS);
  }

  /** Whether these flags let the compiler fuse a multiplication and an addition, where it can. */
  boolean allowsFusing() {
    return compiler().dialect().fuses(compiler().release(), level(), hottest.flags());
  }
}
