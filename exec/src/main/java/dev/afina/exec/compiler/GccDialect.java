package dev.afina.exec.compiler;

import java.nio.file.Path;
import java.util.List;

/** gcc, g++ and gfortran. */
record GccDialect() implements CompilerDialect {
  @Override
  public boolean answers(String version) {
    return version.contains("Free Software Foundation");
  }

  @Override
  public List<String> linking(Path object) {
    return List.of("-Xlinker", object.toString());
  }

  @Override
  public List<String> staticLocals() {
    return List.of("-fmax-stack-var-size=65536");
  }

  @Override
  public String linkTimeOptimization() {
    return "-flto=auto";
  }

  @Override
  public boolean fuses(int release, int level, List<String> flags) {
    return level >= 2 && flags.stream().noneMatch(flag -> flag.matches("-ansi|-std=(c\\d.|iso.*)"));
  }
}
