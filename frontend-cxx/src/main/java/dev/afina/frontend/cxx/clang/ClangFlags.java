package dev.afina.frontend.cxx.clang;

import dev.afina.frontend.c.parse.CompilerInfo;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The flags under which clang sees a file as the user's compiler does. */
public final class ClangFlags {
  private static final String MATTERS =
      "(?s)-O.*|--?std=.*|-m(arch=|no-|sse|ssse|avx|fma|bmi).*|-pthread|-f(no-)?((un)?signed-char|rtti|short-enums|fast-math|char8_t|operator-names)";

  private ClangFlags() {}

  /** {@code compiler} has answered for C++. */
  public static List<String> of(CompilerInfo compiler) {
    // With -fopenmp the tree would hide loops inside directives, so pragmas are read from the text.
    List<String> flags =
        new ArrayList<>(
            List.of(
                "-xc++",
                "-w",
                "-ferror-limit=0",
                "-fno-spell-checking",
                "-fsized-deallocation",
                "-Wno-c++11-narrowing",
                "-Wno-register",
                "-nostdinc",
                "-working-directory=" + compiler.directory(),
                "-std=gnu++" + standardOf(compiler)));
    compiler.options().stream().filter(option -> option.matches(MATTERS)).forEach(flags::add);
    compiler.valuesOf("-D").forEach(macro -> flags.add("-D" + macro));
    compiler.valuesOf("-U").forEach(macro -> flags.add("-U" + macro));
    Optional.ofNullable(compiler.macros().get("_OPENMP"))
        .ifPresent(date -> flags.add("-D_OPENMP=" + date));
    compiler.quotedPath().forEach(folder -> flags.add("-iquote" + folder));
    Set<String> usersFolders =
        compiler.valuesOf("-I").stream()
            .map(folder -> compiler.directory().resolve(folder).normalize().toString())
            .collect(Collectors.toSet());
    compiler
        .includePath()
        .forEach(folder ->
            flags.add(
                (usersFolders.contains(folder) && !folder.startsWith("/usr/") ? "-I" : "-isystem")
                    + folder));
    compiler.forcedHeaders().forEach(header -> flags.addAll(List.of("-include", header)));
    return flags;
  }

  /** The year of the standard, in two digits. */
  public static int standardOf(CompilerInfo compiler) {
    int year =
        Integer.parseInt(compiler.macros().getOrDefault("__cplusplus", "2017").substring(0, 4));
    return IntStream.of(2011, 2014, 2017, 2020)
            .filter(standard -> year <= standard)
            .findFirst()
            .orElse(2023)
        % 100;
  }
}
