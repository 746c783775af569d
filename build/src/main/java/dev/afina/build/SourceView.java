package dev.afina.build;

import dev.afina.exec.FilePaths;
import dev.afina.exec.runner.BuildContext;
import dev.afina.exec.sandbox.FileTrees;
import dev.afina.exec.sandbox.Snapshot;
import dev.afina.frontend.Compilation;
import dev.afina.frontend.SourceFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * A snapshot as a plain folder that stands for the root, for readers outside the sandbox. Beside
 * the snapshot's own files it has links to the user's others, so a relative path leads anywhere.
 */
final class SourceView {
  /** A folder with more entries holds data, which no reader of sources needs. */
  private static final int MOST_LINKS = 2000;

  private final Path top;
  private final Set<Path> paths = new HashSet<>();

  SourceView(BuildContext context, Snapshot files) throws IOException {
    top = context.supervisor().newFolder("view");
    Set<Path> folders = new HashSet<>();
    Stream.concat(files.folders().stream(), files.files().keySet().stream().map(Path::getParent))
        .flatMap(FilePaths::upFrom)
        .forEach(folders::add);
    // All folders come before any link, so that nothing is ever written through a link.
    for (Path folder : folders) {
      Files.createDirectories(locationOf(folder));
    }
    paths.addAll(folders);
    for (Map.Entry<Path, Path> file : files.files().entrySet()) {
      if (paths.add(file.getKey())) {
        place(file.getValue(), locationOf(file.getKey()));
      }
    }
    for (Path folder : folders) {
      linkOthers(folder, files);
    }
  }

  private void place(Path stored, Path location) throws IOException {
    if (Files.isSymbolicLink(stored)) {
      Path target = Files.readSymbolicLink(stored);
      Files.createSymbolicLink(location, target.isAbsolute() ? locationOf(target) : target);
    } else if (Files.isRegularFile(stored)) {
      FileTrees.linkOrCopy(stored, location);
    }
  }

  private void linkOthers(Path folder, Snapshot files) throws IOException {
    if (Files.isDirectory(folder) && Files.isReadable(folder)) {
      try (Stream<Path> entries = Files.list(folder)) {
        for (Path entry :
            entries.filter(each -> !paths.contains(each)).limit(MOST_LINKS).toList()) {
          if (files.contentOf(entry).isPresent()) {
            Files.createSymbolicLink(locationOf(entry), entry);
          }
        }
      }
    }
  }

  Path locationOf(Path path) {
    return FilePaths.under(top, path);
  }

  /** Where {@code path} is best read: here if the snapshot has a part in it, or else in place. */
  Path pathFor(Path path) {
    return Stream.of(path.normalize(), FilePaths.real(path))
        .filter(paths::contains)
        .findFirst()
        .map(this::locationOf)
        .orElse(path);
  }

  /** {@code source} as it is here, with a compilation that reads from here. */
  Source of(Path path, Path name, Compilation users) throws IOException {
    return new Source(
        path,
        SourceFiles.read(locationOf(path), name),
        new Compilation(
            users.compiler(),
            PathOptions.map(
                users.flags(),
                (_, value) -> value.startsWith("/") ? pathFor(Path.of(value)).toString() : value),
            locationOf(users.directory()),
            users.companions().stream().map(this::locationOf).toList()));
  }

  String inUsersTerms(String text) {
    return text.replace(top.toString(), "");
  }
}
