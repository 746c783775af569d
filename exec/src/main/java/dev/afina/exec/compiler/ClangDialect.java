package dev.afina.exec.compiler;

import java.nio.file.Path;
import java.util.List;

/** clang and clang++. */
record ClangDialect() implements CompilerDialect {
  @Override
  public boolean answers(String version) {
    return version.contains("clang version");
  }

  @Override
  public List<String> linking(Path object) {
    return List.of("-Xlinker", object.toString());
  }

  @Override
  public boolean fuses(int release, int level, List<String> flags) {
    return release >= 14;
  }
}
