package dev.afina.build;

import dev.afina.exec.FilePaths;
import dev.afina.frontend.Compilation;
import dev.afina.frontend.CompilerQuery;
import dev.afina.frontend.Language;
import dev.afina.frontend.SourceFiles;
import dev.afina.frontend.text.SourceFile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * A program as {@code afina tune FILE...} names it.
 *
 * @param directory the user's working folder, where relative paths start
 * @param compileOptions the -I and -D options
 * @param linkOptions the -L and -l options
 * @param arguments what the program is run with
 */
public record FileSet(
    Path directory,
    List<Path> files,
    List<String> compileOptions,
    List<String> linkOptions,
    List<String> arguments) {

  private static final Pattern OPEN_MP =
      Pattern.compile(
          "(?im)^(?:[ \\t]*!|[c*])\\$omp|^[ \\t]*#[ \\t]*pragma[ \\t]+omp|_Pragma\\s*\\(\\s*\"omp");

  public FileSet {
    files = List.copyOf(files);
    compileOptions = List.copyOf(compileOptions);
    linkOptions = List.copyOf(linkOptions);
    arguments = List.copyOf(arguments);
  }

  /** Reads each file once, and gives them in an order in which they compile. */
  List<Source> read(Map<String, String> environment) throws IOException {
    Map<Path, SourceFile> byPath = new LinkedHashMap<>();
    for (Path name : files) {
      SourceFile file = SourceFiles.read(directory.resolve(name), name);
      byPath.putIfAbsent(FilePaths.withRealParent(directory.resolve(name)), file);
    }
    boolean ownOpenMp =
        byPath.values().stream().anyMatch(file -> OPEN_MP.matcher(file.text()).find());
    // OpenMP would move large local arrays to the stack, where a correct serial program crashes.
    List<String> staticLocals =
        ownOpenMp
                || Language.FORTRAN.hasUsersFlags(environment)
                || byPath.keySet().stream().noneMatch(Language::isFortran)
            ? List.of()
            : CompilerQuery.identify(Language.FORTRAN.compiler(environment), directory)
                .dialect()
                .staticLocals();
    List<Source> sources = new ArrayList<>();
    byPath.forEach((path, file) -> {
      Language language = Language.ofCompiled(file.path());
      List<String> flags = new ArrayList<>(language.flags(environment));
      flags.addAll(language == Language.FORTRAN ? staticLocals : List.of());
      flags.addAll(compileOptions);
      List<Path> companions =
          byPath.keySet().stream()
              .filter(other -> !other.equals(path) && Language.find(other).isPresent())
              .toList();
      sources.add(
          new Source(
              path,
              file,
              new Compilation(language.compiler(environment), flags, directory, companions)));
    });
    return ModuleOrder.of(sources);
  }

  /** The program's name, after the first file. */
  String name() {
    return String.valueOf(files.getFirst().getFileName()).replaceFirst("\\.[^.]*$", "");
  }
}
