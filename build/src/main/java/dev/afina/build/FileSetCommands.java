package dev.afina.build;

import dev.afina.exec.FilePaths;
import dev.afina.exec.process.Shell;
import dev.afina.exec.runner.PathMentions;
import dev.afina.exec.trial.CompilerSettings;
import dev.afina.exec.trial.Pgo;
import dev.afina.exec.trial.SourceKind;
import dev.afina.frontend.Compilation;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The compiler commands for a {@link FileSet}, with paths as the user would type them. */
record FileSetCommands(FileSet set, List<Source> sources) {
  private static final String WORKING_FOLDER = "$PWD";
  private static final Pattern INCLUDE =
      Pattern.compile("(?im)^[ \\t]*(?:#[ \\t]*)?include[ \\t]*[\"']");

  /** The compiler of Fortran links, or else that of C++, since each knows its own library. */
  Source linker() {
    return Collections.max(sources, Comparator.comparing(Source::kind));
  }

  /** The command that links {@code inputs}, and compiles those that are source. */
  List<String> link(List<String> inputs, String program) {
    Compilation main = linker().compilation();
    List<String> command = new ArrayList<>(main.compiler());
    main.flags().stream().filter(flag -> !isLibrary(flag)).forEach(command::add);
    command.addAll(inputs);
    command.addAll(List.of("-o", program));
    sources.stream()
        .flatMap(source -> source.compilation().flags().stream())
        .filter(flag ->
            isLibrary(flag)
                || ((Compilation.enablesOpenMp(flag) || flag.matches("-L.+"))
                    && !main.flags().contains(flag)))
        .distinct()
        .forEach(command::add);
    command.addAll(set.linkOptions());
    if (linker().kind() == SourceKind.FORTRAN
        && sources.stream().anyMatch(source -> source.kind() == SourceKind.CXX)) {
      command.add("-lstdc++");
    }
    command.add("-lm");
    return command;
  }

  private static boolean isLibrary(String flag) {
    return flag.matches("-l.+|[^-].*\\.(a|so|o)");
  }

  /** The command that compiles a copy of {@code source}, which still finds the files beside it. */
  List<String> compile(Source source, String copy, String object) {
    List<String> command = new ArrayList<>(source.compilation().compiler());
    command.addAll(besideOriginal(source));
    source.compilation().flags().stream().filter(flag -> !isLibrary(flag)).forEach(command::add);
    command.addAll(List.of("-c", copy, "-o", object));
    return command;
  }

  private static List<String> besideOriginal(Source source) {
    String folder = Objects.toString(source.file().path().getParent(), ".");
    return source.kind() != SourceKind.FORTRAN
        ? List.of("-iquote", folder)
        : List.of("-I" + folder);
  }

  /** The sources, and the headers and include files that they use, apart from the system's. */
  Set<Path> inputs() throws IOException {
    List<String> flags =
        sources.stream()
            .flatMap(source -> source.compilation().flags().stream())
            .distinct()
            .toList();
    List<Path> named =
        sources.stream()
            .flatMap(source -> PathOptions.pathsIn(source.compilation().flags()).stream())
            .distinct()
            .map(set.directory()::resolve)
            .toList();
    List<Path> folders =
        Stream.concat(
                named.stream(), sources.stream().map(source -> source.path().resolveSibling("")))
            .distinct()
            .toList();
    BiFunction<String, Path, List<Path>> lookup =
        (name, includer) ->
            Stream.concat(Stream.of(includer.resolveSibling("")), folders.stream())
                .flatMap(folder -> PathMentions.resolve(name, FilePaths.real(folder)).stream())
                .map(FilePaths::withRealParent)
                .toList();
    List<Path> files = new ArrayList<>(sources.stream().map(Source::path).toList());
    // Flags name files too, by -include or in a macro.
    for (String name :
        Stream.concat(
                PathOptions.pathsIn(flags).stream(),
                Includes.namedIn(String.join(" ", flags)).stream())
            .toList()) {
      files.addAll(lookup.apply(name, set.directory().resolve("any")));
    }
    return Includes.closure(files, lookup);
  }

  /** The libraries and objects below {@code root} that the link may use. */
  List<Path> librariesIn(Path root) {
    List<String> words = link(List.of(), "");
    List<Path> folders = PathOptions.pathsIn(words).stream().map(root::resolve).toList();
    return words.stream()
        .filter(FileSetCommands::isLibrary)
        .flatMap(word ->
            word.startsWith("-l")
                ? folders.stream()
                    .flatMap(folder ->
                        Stream.of(".a", ".so")
                            .map(suffix -> folder.resolve("lib" + word.substring(2) + suffix)))
                : Stream.of(root.resolve(word)))
        .map(Path::normalize)
        .filter(file -> file.startsWith(root) && Files.exists(file))
        .toList();
  }

  /** {@code command} with a relative path to its program made absolute. */
  List<String> located(List<String> command) {
    List<String> located = new ArrayList<>(command);
    if (command.getFirst().contains("/")) {
      located.set(0, set.directory().resolve(command.getFirst()).toString());
    }
    return located;
  }

  /** {@code command} as it must be to run in another folder, and to read the frozen headers. */
  List<String> anchored(List<String> command, SourceView view) {
    List<String> anchored =
        PathOptions.map(
            located(command),
            (option, value) -> {
              Path path = set.directory().resolve(value);
              if (option.equals("-J")
                  || (option.matches("-include|-imacros") && !Files.exists(path))) {
                // Modules go to the build's own folder, and such a header is on the search path.
                return option.equals("-J") ? "." : value;
              }
              return (option.equals("-L") ? path : view.pathFor(path)).toString();
            });
    anchored.replaceAll(word ->
        isLibrary(word) && Files.exists(set.directory().resolve(word))
            ? set.directory().resolve(word).toString()
            : word);
    return anchored;
  }

  /** One line for the user, that builds the program with {@code copies} in place of originals. */
  String line(Map<Path, Path> copies) {
    List<List<String>> commands = new ArrayList<>();
    List<String> inputs = new ArrayList<>();
    for (Source source : sources) {
      Path copy = copies.get(source.path());
      String name = (copy == null ? source.file().path() : copy).toString();
      if (source.kind() != linker().kind()) {
        String object = source.path().getFileName() + ".o";
        commands.add(compile(source, name, object));
        inputs.add(object);
        continue;
      }
      if (copy != null && INCLUDE.matcher(source.file().text()).find()) {
        inputs.addAll(besideOriginal(source));
      }
      inputs.add(name);
    }
    commands.add(link(inputs, set.name()));
    return commands.stream().map(Shell::line).collect(Collectors.joining(" && "));
  }

  /** The same with other {@code settings}. Each file is compiled alone, as it was in the trials. */
  String line(Map<Path, Path> copies, CompilerSettings settings, Path hugePages) {
    AddedFlags added = new SettingsFlags(Path.of(WORKING_FOLDER), hugePages).of(settings);
    Pgo pgo = settings.pgo();
    List<List<String>> commands = new ArrayList<>();
    List<String> objects = new ArrayList<>();
    for (Source source : sources) {
      String index = Integer.toString(objects.size());
      objects.add(set.name() + ".afina-" + index + ".o");
      String name = copies.getOrDefault(source.path(), source.file().path()).toString();
      // gcc has named each file's counts after its object in the trials.
      boolean namesCounts = pgo != null && pgo.format() == Pgo.Format.GCOV;
      commands.add(
          changed(
              source,
              compile(source, name, objects.getLast()),
              added,
              namesCounts ? List.of("-dumpbase", index) : List.of()));
    }
    commands.add(changed(linker(), link(objects, set.name()), added, added.link()));
    List<String> variables =
        Shims.forWrappers(added.compilers()).entrySet().stream()
            .map(Object::toString)
            .sorted()
            .toList();
    for (List<String> command : commands) {
      if (Shims.isWrapper(command.getFirst())) {
        command.addAll(0, variables);
      }
    }
    commands.add(Stream.concat(Stream.of("rm", "--"), objects.stream()).toList());
    return commands.stream()
        .map(Shell::line)
        .collect(Collectors.joining(" && "))
        .replace("=" + WORKING_FOLDER + "'", "='\"" + WORKING_FOLDER + "\"");
  }

  /** A {@code command} of the compiler of {@code source}, as a shim would change it. */
  static List<String> changed(
      Source source, List<String> command, AddedFlags added, List<String> last) {
    int length = source.compilation().compiler().size();
    String other = added.compilers().get(source.kind());
    return Stream.of(
            other == null || Shims.isWrapper(command.getFirst())
                ? command.subList(0, length)
                : List.of(other),
            added.debug(),
            command.subList(length, command.size()),
            added.compiling(source.kind()),
            last)
        .flatMap(List::stream)
        .collect(Collectors.toCollection(ArrayList::new));
  }
}
