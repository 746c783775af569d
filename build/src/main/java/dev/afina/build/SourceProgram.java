package dev.afina.build;

import dev.afina.exec.runner.Program;
import dev.afina.frontend.Compilation;
import java.util.List;
import java.util.Map;

/** A program that Afina builds from its sources. */
public interface SourceProgram extends Program {
  /**
   * The files that Afina may change, if any. Their locations and compilations lead into a view of
   * the frozen files, which front ends can read outside the sandbox.
   */
  List<Source> sources();

  Toolchain toolchain();

  @Override
  default boolean isCompiled() {
    return !toolchain().calls().isEmpty();
  }

  @Override
  default boolean hasOpenMp() {
    return toolchain().calls().stream()
        .flatMap(call -> call.flags().stream())
        .anyMatch(Compilation::enablesOpenMp);
  }

  @Override
  default Map<String, String> tools() {
    return toolchain().versions();
  }
}
