package dev.afina.exec.compiler;

import java.util.List;

/** nvfortran, nvc and nvc++. */
record NvidiaDialect() implements CompilerDialect {
  @Override
  public boolean answers(String version) {
    return version.contains("NVIDIA Compilers");
  }

  @Override
  public List<String> strictArithmetic() {
    return List.of("-Kieee", "-Mnofma");
  }

  /** Its -g would lower the optimization. */
  @Override
  public List<String> lineTables() {
    return List.of("-gopt");
  }
}
