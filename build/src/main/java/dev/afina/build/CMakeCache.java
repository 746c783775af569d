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
 * A folder that CMake configured in the user's tree. What CMake wrote there points into that tree,
 * so the copy is configured afresh, with the same settings.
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

  /** The command that configures the copy of this folder, given how the user's paths are moved. */
  List<String> configureCommand(UnaryOperator<String> intoCopy, Shims shims) throws IOException {
    List<String> command =
        new ArrayList<>(List.of("cmake", "-B", intoCopy.apply(folder.toString())));
    String text = new String(Files.readAllBytes(folder.resolve(FILE_NAME)), UTF_8);
    for (MatchResult entry : ENTRY.matcher(text).results().toList()) {
      String name = entry.group(1);
      String type = entry.group(2);
      String value = entry.group(3);
      if (name.equals("CMAKE_HOME_DIRECTORY")) {
        command.addAll(List.of("-S", intoCopy.apply(value)));
      } else if (name.equals("CMAKE_GENERATOR")) {
        command.addAll(List.of("-G", value));
      } else if (name.matches("CMAKE_\\w+_COMPILER") && value.startsWith("/")) {
        command.add("-D" + name + "=" + shims.standingFor(Path.of(value)));
      } else if (!type.equals("INTERNAL") && !type.equals("STATIC")) {
        command.add("-D" + name + ":" + type + "=" + intoCopy.apply(value));
      }
    }
    return command;
  }
}
