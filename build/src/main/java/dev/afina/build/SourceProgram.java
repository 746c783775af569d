package dev.afina.build;

import dev.afina.exec.runner.Program;
import java.util.List;

/** A program that Afina builds from its sources. */
public interface SourceProgram extends Program {
  /**
   * The files that Afina may change, if any. Their locations and compilations lead into a view of
   * the frozen files, which front ends can read outside the sandbox.
   */
  List<Source> sources();

  @Override
  default boolean isCompiled() {
    return !sources().isEmpty();
  }

  @Override
  default boolean hasOpenMp() {
    return sources().stream().anyMatch(source -> source.compilation().hasOpenMp());
  }

  /** What a front end has said, with the user's paths for those into that view. */
  String inUsersTerms(String text);
}
