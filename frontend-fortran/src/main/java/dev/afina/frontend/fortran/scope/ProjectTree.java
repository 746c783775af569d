package dev.afina.frontend.fortran.scope;

import dev.afina.frontend.Compilation;
import dev.afina.frontend.FolderListing;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The source tree around {@code home}, which is searched for files that the flags miss. */
record ProjectTree(ModuleFiles files, Compilation compilation, Path home) {
  private static final Pattern INCLUDE =
      Pattern.compile("(?im)^[# \\t]*+include[ \\t]*+['\"]([\\w./+-]++)['\"]");

  /** The closest of {@code found}. A tree often holds several programs with the same names. */
  List<Path> nearest(Collection<Path> found) {
    Stream<List<Path>> beside =
        Stream.of(found.stream().filter(file -> home.equals(file.getParent())).toList());
    Stream<List<Path>> below =
        upwards().map(folder -> found.stream().filter(file -> file.startsWith(folder)).toList());
    return Stream.concat(beside, below)
        .filter(near -> !near.isEmpty())
        .findFirst()
        .orElse(List.of());
  }

  private Stream<Path> upwards() {
    return Stream.iterate(home, Objects::nonNull, Path::getParent);
  }

  List<Path> folders() throws IOException {
    return FolderListing.ofProject(home, compilation.directory(), files::folder);
  }

  /**
   * The folders of the files that {@code text} includes and {@code includePath} lacks. Empty if one
   * of those files is in two equally near folders, since the build may take either.
   */
  Set<Path> foldersIncludedBy(String text, List<Path> includePath) throws IOException {
    List<String> missing =
        INCLUDE
            .matcher(text)
            .results()
            .map(line -> line.group(1))
            .filter(name -> Libraries.namesOf(name).isEmpty())
            .filter(name -> holding(name, includePath).isEmpty())
            .toList();
    List<Path> folders = missing.isEmpty() ? List.of() : folders();
    Set<Path> found = new LinkedHashSet<>();
    for (String name : missing) {
      List<Path> holders = nearest(holding(name, folders));
      if (holders.size() > 1) {
        return Set.of();
      }
      found.addAll(holders);
    }
    return found;
  }

  private static List<Path> holding(String name, List<Path> folders) {
    return folders.stream().filter(folder -> Files.isRegularFile(folder.resolve(name))).toList();
  }
}
