package dev.afina.cli;

import dev.afina.frontend.Compilation;
import dev.afina.frontend.Language;
import dev.afina.loops.locate.CompilationDatabase;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that say how a file is compiled, for the commands that only read it. */
final class CompileOptions {
  @Option(names = "-I", paramLabel = "DIR", description = "Look for included files here too.")
  private List<Path> includeFolders = new ArrayList<>();

  @Option(names = "-D", paramLabel = "NAME[=VALUE]", description = "Define a macro.")
  private List<String> macros = new ArrayList<>();

  @Option(
      names = "-p",
      paramLabel = "DATABASE",
      description = "Take the compiler and flags from this compile_commands.json, or its folder.")
  private @Nullable Path databasePath;

  private @Nullable CompilationDatabase database;

  /** How {@code file} is compiled, as one of the files that the user {@code named}. */
  Compilation of(Path file, List<Path> named, Invocation invocation) throws IOException {
    Compilation base = withoutOptions(file, named, invocation);
    List<String> flags = new ArrayList<>(base.flags());
    flags.addAll(flags(invocation));
    return new Compilation(base.compiler(), flags, base.directory(), base.companions());
  }

  /** The -I and -D options, as a compiler takes them. */
  List<String> flags(Invocation invocation) {
    return Stream.concat(
            includeFolders.stream().map(folder -> "-I" + invocation.directory().resolve(folder)),
            macros.stream().map(macro -> "-D" + macro))
        .toList();
  }

  boolean hasDatabase() {
    return databasePath != null;
  }

  /** Whether the flags are those of the user's build, and not Afina's guess. */
  boolean knowsBuildOf(Path file, Invocation invocation) {
    return databasePath != null || Language.of(file).hasUsersFlags(invocation.environment());
  }

  /** Reads the database now, if there is one, so that threads can then share these options. */
  void readDatabase(Invocation invocation) throws IOException {
    if (databasePath != null && database == null) {
      database = CompilationDatabase.read(invocation.directory().resolve(databasePath));
    }
  }

  private Compilation withoutOptions(Path file, List<Path> named, Invocation invocation)
      throws IOException {
    readDatabase(invocation);
    if (database == null) {
      Language language = Language.of(file);
      return new Compilation(
          language.compiler(invocation.environment()),
          language.flags(invocation.environment()),
          invocation.directory(),
          named);
    }
    return database.of(file);
  }
}
