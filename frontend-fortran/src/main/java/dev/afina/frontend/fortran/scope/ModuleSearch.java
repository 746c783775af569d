package dev.afina.frontend.fortran.scope;

import dev.afina.frontend.Compilation;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Finds the source of the modules and external procedures that one file uses. */
final class ModuleSearch {
  /** Where a module is looked for, in order. */
  private enum Reach {
    COMPANIONS,
    INCLUDE_PATH,
    PROJECT
  }

  private final ModuleFiles files;
  private final Compilation compilation;
  private final List<Path> includePath;
  private final ProjectTree project;
  private final Map<Reach, Map<String, Set<Path>>> definers = new EnumMap<>(Reach.class);

  /** {@code includePath} starts with the folder of the file itself. */
  ModuleSearch(ModuleFiles files, Compilation compilation, List<Path> includePath) {
    this.files = files;
    this.compilation = compilation;
    this.includePath = includePath;
    this.project = new ProjectTree(files, compilation, includePath.getFirst().normalize());
  }

  /** The files that define {@code module}. Where there are several, the build may take any. */
  List<Path> definersOf(String module) throws IOException {
    return search(module, List.of(Reach.values()));
  }

  /** As {@link #definersOf}, but not project-wide: a distant match may be an unused stub. */
  List<Path> definersOfProcedure(String name) throws IOException {
    return search(UnitScanner.procedure(name), List.of(Reach.COMPANIONS, Reach.INCLUDE_PATH));
  }

  private List<Path> search(String heading, List<Reach> reaches) throws IOException {
    for (Reach reach : reaches) {
      Set<Path> found = definers(reach).get(heading);
      if (found != null) {
        return project.nearest(found);
      }
    }
    return List.of();
  }

  private Map<String, Set<Path>> definers(Reach reach) throws IOException {
    Map<String, Set<Path>> found = definers.get(reach);
    if (found == null) {
      found =
          switch (reach) {
            case COMPANIONS -> files.indexOfProgram(compilation);
            case INCLUDE_PATH -> files.index(filesIn(includePath));
            case PROJECT -> files.index(filesIn(project.folders()));
          };
      definers.put(reach, found);
    }
    return found;
  }

  private List<Path> filesIn(List<Path> folders) throws IOException {
    List<Path> found = new ArrayList<>();
    for (Path folder : folders) {
      found.addAll(files.folder(folder).files());
    }
    return found;
  }
}
