package dev.afina.frontend.fortran.scope;

import dev.afina.exec.FilePaths;
import dev.afina.frontend.Compilation;
import dev.afina.frontend.fortran.parse.Names;
import dev.afina.frontend.fortran.scan.ScannedFile;
import dev.afina.frontend.fortran.scan.Statement;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Follows a file's {@code use} statements through the project. */
public final class UsedModules {
  /** Statements have no blanks. */
  private static final Pattern USE =
      Pattern.compile("(?:use(?:,non_intrinsic)?(?:::)?|submodule\\()([\\w$]+)(?:[,:)].*)?");

  private UsedModules() {}

  /** {@code file}, and then each that may define a module which it uses at any depth. */
  public static List<ScannedFile> withAllOf(Path file, Compilation compilation, ModuleFiles files)
      throws IOException {
    List<ScannedFile> found = new ArrayList<>(List.of(files.scanned(file, compilation)));
    ModuleSearch search =
        new ModuleSearch(files, compilation, found.getFirst().dialect().includeDirectories());
    Set<Path> seen = new HashSet<>(Set.of(FilePaths.real(file)));
    for (int next = 0; next < found.size(); next++) {
      for (Statement statement : found.get(next).statements()) {
        Matcher use = USE.matcher(Names.key(statement.text()));
        for (Path definer : use.matches() ? search.definersOf(use.group(1)) : List.<Path>of()) {
          if (seen.add(FilePaths.real(definer))) {
            found.add(files.scanned(definer, compilation));
          }
        }
      }
    }
    return found;
  }
}
