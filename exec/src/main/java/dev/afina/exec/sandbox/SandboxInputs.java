package dev.afina.exec.sandbox;

import java.nio.file.Path;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * The files that commands are known to use. A sandbox that works on a copy copies these, and one
 * with overlays makes sure that they can be written.
 *
 * @param projects folders that are copied whole
 * @param nearby folders that may be huge, of which what is nearest to the top is copied
 * @param named files of any size, folders that count as nearby, or files that are yet to be written
 * @param excluded Afina's own folders, which are no input
 */
public record SandboxInputs(
    List<Path> projects, List<Path> nearby, List<Path> named, List<Path> excluded) {
  public SandboxInputs {
    projects = List.copyOf(projects);
    nearby = List.copyOf(nearby);
    named = List.copyOf(named);
    excluded = List.copyOf(excluded);
  }

  Stream<Path> all() {
    return Stream.of(projects, nearby, named).flatMap(List::stream);
  }

  SandboxInputs renamed(UnaryOperator<Path> rename) {
    return new SandboxInputs(
        projects.stream().map(rename).toList(),
        nearby.stream().map(rename).toList(),
        named.stream().map(rename).toList(),
        excluded.stream().map(rename).toList());
  }
}
