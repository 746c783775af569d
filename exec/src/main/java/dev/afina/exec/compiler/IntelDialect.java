package dev.afina.exec.compiler;

import java.util.List;

/** ifx, ifort, icx, icpx and icc. */
record IntelDialect() implements CompilerDialect {
  @Override
  public boolean answers(String version) {
    return version.contains("Intel");
  }

  @Override
  public List<String> strictArithmetic() {
    return List.of("-fp-model", "precise", "-no-fma");
  }
}
