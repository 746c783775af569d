package dev.afina.exec.compiler;

import java.util.List;

/** LLVM's flang. */
record FlangDialect() implements CompilerDialect {
  @Override
  public boolean answers(String version) {
    return version.matches("(?s).*flang(-new)? version.*");
  }

  /**
   * Its driver forgets -ffp-contract when it meets -fno-fast-math, so the front end is told itself.
   */
  @Override
  public List<String> strictArithmetic() {
    return List.of("-fno-fast-math", "-ffp-contract=off", "-Xflang", "-ffp-contract=off");
  }

  @Override
  public List<String> listingFortranMacros() {
    return List.of("-E", "-dM", "-cpp", "-x", "f95-cpp-input", "-");
  }
}
