package dev.afina.frontend.c.parse;

import dev.afina.frontend.Compilation;
import dev.afina.frontend.CompilerQuery;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The predefined macros and include paths of the user's compiler.
 *
 * @param macros the body of each predefined macro, by its name and parameters
 * @param quotedPath the folders that only {@code #include "..."} searches
 * @param missingFolders include folders that were dropped because they do not exist
 * @param options the flags that affect the meaning of the source
 */
public record CompilerInfo(
    Map<String, String> macros,
    List<String> quotedPath,
    List<String> includePath,
    List<Path> missingFolders,
    List<String> forcedHeaders,
    List<String> options,
    Path directory) {
  private static final Pattern DEFINITION = Pattern.compile("(?md)^#define (\\S+) ?(.*)$");
  private static final Pattern MISSING =
      Pattern.compile("(?md)^ignoring nonexistent directory \"(.*)\"$");

  /** Runs the compiler to find out. */
  public static CompilerInfo of(Compilation compilation) throws IOException {
    return of(compilation, "c");
  }

  /** The same for a {@code language} as the flag -x names it. */
  public static CompilerInfo of(Compilation compilation, String language) throws IOException {
    CompilerFlags flags = CompilerFlags.of(compilation.flags());
    Path directory = compilation.directory().toAbsolutePath();
    List<String> command = new ArrayList<>(compilation.compiler());
    command.addAll(flags.preprocessing());
    command.addAll(List.of("-dM", "-E", "-Wp,-v", "-x", language, "/dev/null"));
    String answer = run(command, directory);

    Map<String, String> macros = new HashMap<>();
    DEFINITION
        .matcher(answer)
        .results()
        .forEach(found -> macros.put(found.group(1), found.group(2)));
    return new CompilerInfo(
        macros,
        searchList(answer, "#include \"...\"", directory),
        searchList(answer, "#include <...>", directory),
        MISSING.matcher(answer).results().map(found -> directory.resolve(found.group(1))).toList(),
        flags.forcedHeaders().stream()
            .map(name ->
                Files.exists(directory.resolve(name)) ? directory.resolve(name).toString() : name)
            .toList(),
        flags.preprocessing(),
        directory);
  }

  /** Whether an include folder has appeared since the compiler was asked, as a build may cause. */
  public boolean isOutdated() {
    return missingFolders.stream().anyMatch(Files::isDirectory);
  }

  /** The value of each use of a flag such as -D, whether joined to it or in the next word. */
  public List<String> valuesOf(String flag) {
    List<String> words =
        options.stream()
            .flatMap(option ->
                option.startsWith("-Wp,") ? Stream.of(option.split(",", -1)) : Stream.of(option))
            .toList();
    return IntStream.range(0, words.size())
        .filter(at -> words.get(at).startsWith(flag))
        .mapToObj(at ->
            words.get(at).equals(flag) && at + 1 < words.size()
                ? words.get(at + 1)
                : words.get(at).substring(flag.length()))
        .toList();
  }

  /** The width of the type that a macro such as {@code __SIZEOF_LONG__} measures. */
  public int bitsOf(String type) {
    return Byte.SIZE * Integer.parseInt(macros.getOrDefault("__SIZEOF_" + type + "__", "8"));
  }

  /** Whether the language is C99 or later, so that a for loop may declare its counter. */
  public boolean isC99() {
    return macros.getOrDefault("__STDC_VERSION__", "").compareTo("199901") >= 0;
  }

  /** Whether objects of different types are known to be distinct. */
  public boolean hasStrictAliasing() {
    return options.lastIndexOf("-fno-strict-aliasing") <= options.lastIndexOf("-fstrict-aliasing");
  }

  /** Whether OpenMP's simd directives are obeyed even without OpenMP. */
  public boolean hasOpenMpSimd() {
    return options.lastIndexOf("-fopenmp-simd") > options.lastIndexOf("-fno-openmp-simd")
        || options.contains("-qopenmp-simd");
  }

  /** Whether a program may let a signed integer overflow. */
  public boolean wrapsSignedIntegers() {
    return options.contains("-fwrapv") || options.contains("-fno-strict-overflow");
  }

  private static List<String> searchList(String answer, String heading, Path directory) {
    return answer
        .lines()
        .dropWhile(line -> !line.startsWith(heading))
        .skip(1)
        .takeWhile(line -> line.startsWith(" "))
        .map(line -> directory.resolve(line.substring(1)).normalize().toString())
        .toList();
  }

  private static String run(List<String> command, Path directory) throws IOException {
    CompilerQuery answer = CompilerQuery.ask(command, directory, "", StandardCharsets.UTF_8);
    if (!answer.succeeded()) {
      throw new IOException(String.join(" ", command) + " failed: " + answer.errors().strip());
    }
    return answer.errors() + answer.output();
  }

  /**
   * The user's options that change what a C file means.
   *
   * @param preprocessing those that decide the predefined macros and the search for headers
   * @param forcedHeaders the files that are read before the source, by {@code -include}
   */
  private record CompilerFlags(List<String> preprocessing, List<String> forcedHeaders) {
    private static final Pattern TAKES_VALUE =
        Pattern.compile("-[DUI]|-i(system|quote|dirafter|sysroot)|--sysroot|-target");
    private static final Pattern HAS_IRRELEVANT_VALUE =
        Pattern.compile("-o|-x|-M[FTQ]|-X\\w+|-mllvm|--param");
    private static final Pattern MATTERS =
        Pattern.compile(
            "(?s)-[DUIOm].*|-f(?!dump|plugin|opt-info|syntax-only).*|--?std=.*|-Wp,-[DUI].*"
                + "|-i(system|quote|dirafter|sysroot).*|--(sysroot|target)=.*"
                + "|-qopenmp.*|-ansi|-nostdinc|-pthread|-undef");

    static CompilerFlags of(List<String> flags) {
      List<String> preprocessing = new ArrayList<>();
      List<String> forcedHeaders = new ArrayList<>();
      for (Iterator<String> rest = flags.iterator(); rest.hasNext(); ) {
        String flag = rest.next();
        if (flag.matches("-include|-imacros") && rest.hasNext()) {
          forcedHeaders.add(rest.next());
        } else if (flag.matches("-(include|imacros).+")) {
          forcedHeaders.add(flag.substring("-include".length()));
        } else if (TAKES_VALUE.matcher(flag).matches() && rest.hasNext()) {
          preprocessing.addAll(List.of(flag, rest.next()));
        } else if (HAS_IRRELEVANT_VALUE.matcher(flag).matches() && rest.hasNext()) {
          rest.next();
        } else if (MATTERS.matcher(flag).matches()) {
          preprocessing.add(flag);
        }
      }
      return new CompilerFlags(preprocessing, forcedHeaders);
    }
  }
}
