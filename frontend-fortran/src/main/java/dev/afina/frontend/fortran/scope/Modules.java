package dev.afina.frontend.fortran.scope;

import dev.afina.exec.Resource;
import dev.afina.frontend.Compilation;
import dev.afina.frontend.fortran.scan.ScannedFile;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The modules and external procedures that a file can use, wherever they are defined. */
final class Modules {
  private static final String INTRINSIC = "intrinsic_modules.f90";

  private final ModuleFiles files;
  private final Compilation compilation;
  private final ModuleSearch search;
  private final Map<String, Scope> known = new HashMap<>();
  private final Set<String> sought = new HashSet<>();
  private final Set<Path> loaded = new HashSet<>();
  private final Map<String, List<Path>> ambiguous = new HashMap<>();

  Modules(ScannedFile user, Compilation compilation, ModuleFiles files) {
    this.files = files;
    this.compilation = compilation;
    this.search = new ModuleSearch(files, compilation, user.dialect().includeDirectories());
  }

  void add(String name, Scope module) {
    known.putIfAbsent(name, module);
  }

  /** Empty if no file defines it, or if several do, of which the build may take any. */
  Optional<Scope> named(String name) {
    try {
      if (!known.containsKey(name) && sought.add(name)) {
        load(name);
      }
      return Optional.ofNullable(known.get(name));
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  /** The external procedure called {@code name}, if one file defines it. */
  Optional<Scope> procedure(String name) {
    String heading = UnitScanner.procedure(name);
    try {
      if (!known.containsKey(heading) && sought.add(heading)) {
        loadOnly(search.definersOfProcedure(name));
      }
      return Optional.ofNullable(known.get(heading));
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  /** Why {@link #named} has no such module, as a clause that follows its name. */
  String whyUnknown(String name) {
    List<Path> paths = ambiguous.get(name);
    return paths == null
        ? "whose source was not found; -I can name its folder"
        : "which both %s and %s define".formatted(paths.getFirst(), paths.getLast());
  }

  private void load(String name) throws IOException {
    if (name.matches("iso_fortran_env|iso_c_binding")) {
      ScopeBuilder.units(intrinsicModules(), this);
      return;
    }
    List<Path> paths = search.definersOf(name);
    if (paths.size() > 1) {
      ambiguous.put(name, paths);
    }
    loadOnly(paths);
  }

  private void loadOnly(List<Path> paths) throws IOException {
    if (paths.size() == 1 && loaded.add(paths.getFirst())) {
      ScopeBuilder.units(files.scanned(paths.getFirst(), compilation), this);
    }
  }

  private ScannedFile intrinsicModules() throws IOException {
    Compilation plain = new Compilation(List.of(), List.of(), compilation.directory(), List.of());
    return ScannedFile.of(Path.of(INTRINSIC), new Resource(Modules.class, INTRINSIC).text(), plain);
  }
}
