package dev.afina.build;

import dev.afina.exec.sandbox.Snapshot;
import dev.afina.exec.workload.Run;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** The user's program, which has been built once as it is, and can be built again with changes. */
public interface Program {
  /** The user's folder that runs and patches are relative to. */
  Path root();

  List<Source> sources();

  List<Run> runs();

  /** The plain build of the unchanged sources. */
  Snapshot original();

  /** How many variants take no longer to build together than one does alone. */
  int buildsAtOnce();

  /** One build for each variant, in their order. Nothing is left running. */
  List<Build> build(List<Variant> variants, double limitSeconds) throws IOException;

  /**
   * The shell line that builds the tuned program.
   *
   * @param copies where the tuned copy of each changed {@link Source#path()} is
   */
  String buildCommand(Map<Path, Path> copies);
}
