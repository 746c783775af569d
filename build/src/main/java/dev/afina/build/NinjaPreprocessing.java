package dev.afina.build;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.afina.exec.process.ShellWords;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Under Ninja, CMake preprocesses Fortran in a step that no launcher sees, and that alone gets the
 * macros.
 */
final class NinjaPreprocessing {
  private NinjaPreprocessing() {}

  /** {@code call} as it would be without that step. */
  static CompilerCall undone(CompilerCall call) throws IOException {
    Path manifest = call.directory().resolve("build.ninja");
    if (call.sources().size() != 1
        || !call.sources().getFirst().toString().matches(".*-pp\\.\\w+")
        || !Files.isRegularFile(manifest)) {
      return call;
    }
    String name =
        call.directory()
            .relativize(call.sources().getFirst())
            .toString()
            .replaceAll("[$ :]", "\\$$0");
    Matcher statement =
        Pattern.compile(
                "(?m)^build "
                    + Pattern.quote(name)
                    + "[ :].*?: \\S+ ((?:\\$.|[^ $\n])++).*\n((?: .*\n)*+)")
            .matcher(new String(Files.readAllBytes(manifest), UTF_8));
    if (!statement.find()) {
      return call;
    }
    List<String> macros =
        statement
            .group(2)
            .lines()
            .map(String::strip)
            .filter(line -> line.startsWith("DEFINES = "))
            .flatMap(
                line -> ShellWords.split(unescaped(line.substring("DEFINES = ".length()))).stream())
            .toList();
    return call.withSource(call.directory().resolve(unescaped(statement.group(1))), macros);
  }

  private static String unescaped(String text) {
    return text.replaceAll("\\$(.)", "$1");
  }
}
