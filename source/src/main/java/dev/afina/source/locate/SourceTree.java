package dev.afina.source.locate;

import dev.afina.source.Language;
import dev.afina.source.read.Folder;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Lists the C and Fortran files in folders. */
public final class SourceTree {
  private SourceTree() {}

  /** The sources in {@code folder} and below, as far as {@link Folder} sees them, by name. */
  public static List<Path> under(Path folder) throws IOException {
    List<Path> sources = new ArrayList<>();
    collect(folder, sources);
    return sources.stream().sorted().toList();
  }

  private static void collect(Path path, List<Path> sources) throws IOException {
    Folder folder = Folder.list(path, file -> Language.find(file).isPresent());
    sources.addAll(folder.files());
    for (Path inner : folder.subfolders()) {
      collect(inner, sources);
    }
  }
}
