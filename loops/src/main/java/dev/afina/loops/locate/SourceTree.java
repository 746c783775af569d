package dev.afina.loops.locate;

import dev.afina.frontend.FolderListing;
import dev.afina.frontend.Language;
import dev.afina.frontend.c.parse.Includers;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Lists the C, C++ and Fortran files in folders, with the .h files that C files beside them
 * include. It also lists those in an {@link OtherLanguage}, so that the user can be told of them.
 */
public final class SourceTree {
  private SourceTree() {}

  /**
   * The sources in {@code folder} and below, as far as {@link FolderListing} sees them, by name.
   */
  public static List<Path> under(Path folder) throws IOException {
    List<Path> sources = new ArrayList<>();
    collect(folder, sources);
    return sources.stream().sorted().toList();
  }

  private static void collect(Path path, List<Path> sources) throws IOException {
    FolderListing folder =
        FolderListing.list(
            path,
            file ->
                Language.find(file).isPresent()
                    || Language.ofHeader(file).isPresent()
                    || OtherLanguage.of(file).isPresent());
    Set<String> included = new HashSet<>();
    Includers includers = new Includers();
    if (folder.files().stream().anyMatch(SourceTree::isHeader)) {
      for (Path file : folder.files()) {
        if (Language.find(file).equals(Optional.of(Language.C))) {
          included.addAll(includers.includedBy(file));
        }
      }
    }
    // Any other header may be C++ or Fortran.
    folder.files().stream()
        .filter(file -> !isHeader(file) || included.contains(file.getFileName().toString()))
        .forEach(sources::add);
    for (Path inner : folder.subfolders()) {
      collect(inner, sources);
    }
  }

  private static boolean isHeader(Path file) {
    return file.toString().endsWith(".h");
  }
}
