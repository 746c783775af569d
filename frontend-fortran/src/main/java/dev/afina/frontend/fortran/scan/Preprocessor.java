package dev.afina.frontend.fortran.scan;

import dev.afina.frontend.Compilation;
import dev.afina.frontend.CompilerQuery;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Runs the user's own preprocessor. */
final class Preprocessor {

  private static final Set<String> WITH_VALUE = Set.of("-D", "-U", "-I", "-isystem", "-iquote");
  private static final Pattern RELEVANT =
      Pattern.compile("-[DUIO].*|-isystem.+|-iquote.+|-fopen(mp|acc)|-m(arch=|avx|sse|fma).*");

  private static final Pattern ERROR = Pattern.compile("(?i)error: (.+)");

  private Preprocessor() {}

  /** Its output has line markers and definitions. */
  static CompilerQuery run(List<Line> lines, Dialect dialect, Compilation compilation)
      throws IOException {
    String input = lines.stream().map(line -> line.text() + "\n").collect(Collectors.joining());
    return CompilerQuery.ask(
        command(dialect, compilation), compilation.directory(), input, StandardCharsets.ISO_8859_1);
  }

  /** The preprocessor's first error, in one line. */
  static String complaint(CompilerQuery answer) {
    return ERROR
        .matcher(answer.errors())
        .results()
        .map(error -> error.group(1).strip())
        .findFirst()
        .orElse("it fails with these flags");
  }

  /** The flags that affect the preprocessor, each joined to its value. */
  static List<String> options(List<String> flags) {
    List<String> options = new ArrayList<>();
    for (int index = 0; index < flags.size(); index++) {
      if (WITH_VALUE.contains(flags.get(index)) && index + 1 < flags.size()) {
        options.add(flags.get(index) + flags.get(index + 1));
      } else if (RELEVANT.matcher(flags.get(index)).matches()) {
        options.add(flags.get(index));
      }
    }
    return options;
  }

  private static List<String> command(Dialect dialect, Compilation compilation) {
    List<String> command = new ArrayList<>(compilation.compiler());
    command.add("-I" + dialect.includeDirectories().getFirst());
    command.addAll(options(compilation.flags()));
    String form = dialect.fixedForm() ? "-ffixed-form" : "-ffree-form";
    command.addAll(List.of("-E", "-dD", "-cpp", form, "-x", "f95-cpp-input", "-"));
    return command;
  }
}
