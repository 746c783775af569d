package dev.afina.build;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/**
 * A folder that CMake configured in the user's tree. What CMake wrote there calls the compilers and
 * not their shims, so it is configured afresh in the sandbox, with the same settings.
 */
record CMakeCache(Path folder) {
  static final String FILE_NAME = "CMakeCache.txt";

  private static final Set<String> GENERATED =
      Set.of(FILE_NAME, "CMakeFiles", "Makefile", "build.ninja");
  private static final Pattern ENTRY = Pattern.compile("(?m)^([\\w.+-]+):(\\w+)=(.*)$");

  static boolean isGenerated(Path path) {
    return GENERATED.contains(String.valueOf(path.getFileName()))
        && Files.exists(path.resolveSibling(FILE_NAME));
  }

  /** Whether {@code file} is here by CMake's doing, and is none of the user's own. */
  boolean holds(Path file) {
    return file.startsWith(folder)
        && (!Files.exists(folder.resolve("CMakeLists.txt"))
            || file.endsWith("cmake_install.cmake")
            || file.endsWith("CTestTestfile.cmake"));
  }

  /** The command that configures this folder, given how the sandbox maps the user's paths. */
  List<String> configureCommand(UnaryOperator<String> inside, Shims shims) throws IOException {
    List<String> command = new ArrayList<>(List.of("cmake", "-B", inside.apply(folder.toString())));
    String text = new String(Files.readAllBytes(folder.resolve(FILE_NAME)), UTF_8);
    for (MatchResult entry : ENTRY.matcher(text).results().toList()) {
      String name = entry.group(1);
      String type = entry.group(2);
      String value = entry.group(3);
      if (name.equals("CMAKE_HOME_DIRECTORY")) {
        command.addAll(List.of("-S", inside.apply(value)));
      } else if (name.equals("CMAKE_GENERATOR")) {
        command.addAll(List.of("-G", value));
      } else if (name.matches("CMAKE_\\w+_COMPILER") && value.startsWith("/")) {
        command.add("-D" + name + "=" + shims.standingFor(Path.of(value)));
      } else if (!type.equals("INTERNAL") && !type.equals("STATIC")) {
        command.add("-D" + name + ":" + type + "=" + inside.apply(value));
      }
    }
    return command;
  }
}
