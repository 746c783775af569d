package dev.afina.build;

import dev.afina.exec.runner.ObservedBuild;
import dev.afina.exec.sandbox.Snapshot;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Sorts what a project's build has left in its sandbox. */
final class BuildOutputs {
  private static final Pattern OBJECT = Pattern.compile("(?s).*\\.(o|obj|lo|a|la)");

  private BuildOutputs() {}

  /** What it wrote outside {@code root} is left out, since that does not move with the project. */
  static ObservedBuild of(Path root, String line, List<Toolchain.Call> calls, Snapshot files) {
    List<Path> written =
        files.files().keySet().stream().filter(file -> file.startsWith(root)).toList();
    Set<Path> linked = ProjectBuild.linkedIn(files);
    return new ObservedBuild(
        line,
        true,
        names(root, calls.stream().map(Toolchain.Call::source)),
        calls.stream()
            .filter(call -> Shims.isWrapper(call.compiler().command().getFirst()))
            .map(Toolchain.Call::kind)
            .distinct()
            .sorted()
            .toList(),
        names(root, written.stream().filter(file -> OBJECT.matcher(file.toString()).matches())),
        names(root, written.stream().filter(linked::contains)),
        names(
            root,
            written.stream()
                .filter(file -> file.endsWith(CMakeCache.FILE_NAME))
                .map(Path::getParent)));
  }

  private static List<String> names(Path root, Stream<Path> files) {
    return files.map(file -> root.relativize(file).toString()).sorted().toList();
  }
}
