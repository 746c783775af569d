package dev.afina.loops.locate;

import dev.afina.frontend.Compilation;
import dev.afina.frontend.FileCache;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** Finds compile_commands.json as editors' tools do: in a folder above a file, or its "build". */
public final class NearestDatabase {
  private final FileCache<CompilationDatabase> databases = new FileCache<>();

  /** How the nearest database that lists {@code file} compiles it. */
  public Optional<Compilation> entryFor(Path file) throws IOException {
    for (Path folder = file.getParent(); folder != null; folder = folder.getParent()) {
      for (Path place : List.of(folder, folder.resolve("build"))) {
        Path path = place.resolve("compile_commands.json");
        if (Files.isRegularFile(path)) {
          CompilationDatabase database = databases.get(path, () -> CompilationDatabase.read(path));
          if (database.lists(file)) {
            return Optional.of(database.of(file));
          }
        }
      }
    }
    return Optional.empty();
  }
}
