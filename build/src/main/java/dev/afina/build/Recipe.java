package dev.afina.build;

import dev.afina.exec.process.Shell;
import dev.afina.frontend.Compilation;
import dev.afina.frontend.Language;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The compiler commands for a {@link FileSet}, with paths as the user would type them. */
record Recipe(FileSet set, List<Source> sources) {
  private static final Pattern PATH_OPTION =
      Pattern.compile("(-I|-L|-iquote|-isystem|-idirafter|-include|-imacros)(.*)");
  private static final Pattern INCLUDE =
      Pattern.compile("(?im)^[ \\t]*(?:#[ \\t]*)?include[ \\t]*[\"']");

  /** The Fortran compiler links if there is any Fortran, since it knows that library. */
  private Source linker() {
    return sources.stream()
        .filter(source -> source.language() == Language.FORTRAN)
        .findFirst()
        .orElse(sources.getFirst());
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
    return source.language() == Language.C ? List.of("-iquote", folder) : List.of("-I" + folder);
  }

  /** {@code command} as it must be to run in another folder. */
  List<String> anchored(List<String> command) {
    List<String> anchored = new ArrayList<>();
    boolean pathIsNext = false;
    for (String word : command) {
      Matcher option = PATH_OPTION.matcher(word);
      boolean isProgram = anchored.isEmpty() && word.contains("/");
      if (pathIsNext
          || isProgram
          || (isLibrary(word) && Files.exists(set.directory().resolve(word)))) {
        boolean onSearchPath = pathIsNext && !Files.exists(set.directory().resolve(word));
        anchored.add(onSearchPath ? word : set.directory().resolve(word).toString());
      } else if (option.matches() && !option.group(2).isEmpty()) {
        anchored.add(option.group(1) + set.directory().resolve(option.group(2)));
      } else {
        anchored.add(word);
      }
      pathIsNext = option.matches() && option.group(2).isEmpty();
    }
    return anchored;
  }

  /** One line for the user, that builds the program with {@code copies} in place of originals. */
  String line(Map<Path, Path> copies) {
    List<List<String>> commands = new ArrayList<>();
    List<String> inputs = new ArrayList<>();
    for (Source source : sources) {
      Path copy = copies.get(source.path());
      String name = (copy == null ? source.file().path() : copy).toString();
      if (source.language() != linker().language()) {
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
}
