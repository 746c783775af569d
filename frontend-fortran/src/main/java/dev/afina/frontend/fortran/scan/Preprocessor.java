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

  private static final Pattern DEFINITION = Pattern.compile("(?m)^#define (\\w+) (\\d+)$");

  private Preprocessor() {}

  /** Its output has line markers and definitions. */
  static CompilerQuery run(List<Line> lines, Dialect dialect, Compilation compilation)
      throws IOException {
    String input = lines.stream().map(line -> line.text() + "\n").collect(Collectors.joining());
    CompilerQuery answer = ask(command(dialect, compilation), compilation, input);
    if (answer.succeeded()) {
      return answer;
    }
    List<String> listing =
        CompilerQuery.identify(compilation.compiler(), compilation.directory())
            .dialect()
            .listingFortranMacros();
    return listing.isEmpty()
        ? answer
        : ask(withMacrosOf(listing, dialect, compilation), compilation, input);
  }

  private static CompilerQuery ask(List<String> command, Compilation compilation, String input)
      throws IOException {
    return CompilerQuery.ask(command, compilation.directory(), input, StandardCharsets.ISO_8859_1);
  }

  /**
   * For a compiler that shows no definitions and reformats the text, C's preprocessor stands in.
   */
  private static List<String> withMacrosOf(
      List<String> listing, Dialect dialect, Compilation compilation) throws IOException {
    List<String> options = options(compilation.flags());
    List<String> query = new ArrayList<>(compilation.compiler());
    options.stream().filter(option -> !option.matches("-[DUIi].*")).forEach(query::add);
    query.addAll(listing);
    List<String> command =
        new ArrayList<>(
            List.of(
                "cc",
                "-E",
                "-dD",
                "-traditional-cpp",
                "-undef",
                "-nostdinc",
                "-w",
                "-I" + dialect.includeDirectories().getFirst()));
    DEFINITION
        .matcher(ask(query, compilation, "").output())
        .results()
        .forEach(macro -> command.add("-D" + macro.group(1) + "=" + macro.group(2)));
    options.stream().filter(option -> option.matches("-[DUIi].*")).forEach(command::add);
    command.addAll(List.of("-x", "c", "-"));
    return command;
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
