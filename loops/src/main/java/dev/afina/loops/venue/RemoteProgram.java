package dev.afina.loops.venue;

import dev.afina.build.Build;
import dev.afina.build.Program;
import dev.afina.build.Source;
import dev.afina.build.Variant;
import dev.afina.exec.sandbox.Snapshot;
import dev.afina.exec.workload.Run;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/**
 * A program that was read from its {@code local} build, and that is built elsewhere from now on.
 */
record RemoteProgram(Program local, Snapshot original, Builder builder) implements Program {
  /** As {@link Program#build}. */
  interface Builder {
    List<Build> build(List<Variant> variants, double limitSeconds) throws IOException;
  }

  @Override
  public List<Build> build(List<Variant> variants, double limitSeconds) throws IOException {
    return builder.build(variants, limitSeconds);
  }

  @Override
  public Path root() {
    return local.root();
  }

  @Override
  public List<Source> sources() {
    return local.sources();
  }

  @Override
  public List<Run> runs() {
    return local.runs();
  }

  @Override
  public int buildsAtOnce() {
    return local.buildsAtOnce();
  }

  @Override
  public String buildCommand(Map<Path, Path> copies) {
    return local.buildCommand(copies);
  }
}
