package dev.afina.build;

import dev.afina.exec.Labels;
import dev.afina.exec.compiler.Compiler;
import dev.afina.exec.recipe.Recipe;
import dev.afina.exec.trial.CompilerSettings;
import dev.afina.exec.trial.Configuration;
import dev.afina.exec.trial.Pgo;
import dev.afina.exec.trial.SourceKind;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Goes between a winner's {@link Configuration} and the settings of a recipe. */
public final class RecipeSettings {
  private RecipeSettings() {}

  /** Its counts of PGO are to be in the folder {@code counts} of the project. */
  static Recipe.Settings of(Configuration winner, Toolchain toolchain, Path counts) {
    CompilerSettings compile = winner.compile();
    Pgo pgo = compile.pgo();
    Path root = Path.of(Recipe.ROOT);
    AddedFlags added =
        new SettingsFlags(root, root)
            .of(
                pgo == null
                    ? compile
                    : compile.withPgo(
                        new Pgo(pgo.phase(), pgo.format(), root.resolve(counts).toString())));
    Map<SourceKind, List<String>> tunedWith = new TreeMap<>();
    Map<SourceKind, List<String>> flags = new TreeMap<>();
    toolchain.calls().stream()
        .collect(Collectors.groupingBy(Toolchain.Call::kind))
        .forEach((kind, calls) -> {
          if (!added.compiling(kind).isEmpty()) {
            flags.put(
                kind,
                added.compiling(kind).stream()
                    .map(flag -> flag.replaceFirst("/.*/finclude$", Recipe.FORTRAN_MODULES))
                    .toList());
          }
          if (flags.containsKey(kind) || compile.compilers().containsKey(kind)) {
            tunedWith.put(
                kind,
                Stream.concat(
                        Stream.of(Labels.of(calls.getFirst().compiler().family())),
                        calls.stream().map(Toolchain.Call::level).distinct().sorted())
                    .toList());
          }
        });
    return new Recipe.Settings(
        tunedWith,
        compile.compilers(),
        flags,
        compile.linkFlags(),
        winner.launch().environment(),
        winner.launch().largestStack(),
        compile.hugeStaticData());
  }

  /** The original with the recipe's variables and stack. */
  public static Configuration launchOf(Recipe.Settings settings) {
    Configuration configuration = Configuration.ORIGINAL.withEnvironment(settings.variables());
    return settings.largestStack() ? configuration.withLargestStack() : configuration;
  }

  /**
   * What {@code afina launch} would make of {@code settings} in {@code program}.
   *
   * @param isNative whether they are for this processor
   * @param unfit hears why some are left out
   */
  public static Configuration in(
      SourceProgram program,
      Recipe.Settings settings,
      boolean isNative,
      Map<String, String> environment,
      Consumer<String> unfit)
      throws IOException {
    CompilerSettings compile = CompilerSettings.USERS.withLinkFlags(settings.linkFlags());
    for (Map.Entry<SourceKind, List<String>> tuned : settings.tunedWith().entrySet()) {
      SourceKind kind = tuned.getKey();
      List<Toolchain.Call> calls =
          program.toolchain().calls().stream().filter(call -> call.kind() == kind).toList();
      String other = settings.compilers().get(kind);
      if (calls.isEmpty()) {
        continue;
      }
      Compiler compiler = calls.getFirst().compiler();
      if (!Labels.of(compiler.family()).equals(tuned.getValue().getFirst())) {
        unfit.accept(
            "those for %s were tuned with %s"
                .formatted(kind.language(), tuned.getValue().getFirst()));
      } else if (settings.flags().getOrDefault(kind, List.of()).contains("-fno-math-errno")
          && program.mentions(SourceProgram.SEES_ERRNO)) {
        unfit.accept("they have -fno-math-errno, and the program may now read errno");
      } else if (other != null && Interposer.onPath(other, environment).isEmpty()) {
        unfit.accept(other + " is not installed");
      } else {
        String modules = program.toolchain().fortranModules(compiler);
        String root = program.sandbox().inside(program.workload().root()).toString();
        compile =
            (other == null ? compile : compile.withCompiler(kind, other))
                .withFlags(
                    kind,
                    settings.flags().getOrDefault(kind, List.of()).stream()
                        .filter(flag ->
                            suits(
                                flag, calls, tuned.getValue(), isNative, program.workload().root()))
                        .map(flag ->
                            flag.replace(Recipe.ROOT, root)
                                .replace(Recipe.FORTRAN_MODULES, modules))
                        .toList());
      }
    }
    return launchOf(settings)
        .withCompile(settings.hugeStaticData() ? compile.withHugeStaticData() : compile);
  }

  private static boolean suits(
      String flag, List<Toolchain.Call> calls, List<String> levels, boolean isNative, Path root) {
    Predicate<String> userHas =
        regex ->
            calls.stream()
                .flatMap(call -> call.flags().stream())
                .anyMatch(own -> own.matches(regex));
    if (flag.startsWith("-O")) {
      return calls.stream().map(Toolchain.Call::level).allMatch(levels::contains);
    }
    if (flag.matches("-m.*=native")) {
      return isNative && !userHas.test("-m(arch|cpu)=.*");
    }
    if (flag.startsWith("-fprofile-use=")) {
      return Files.isDirectory(
          Path.of(flag.substring(flag.indexOf('=') + 1).replace(Recipe.ROOT, root.toString())));
    }
    return !flag.matches("-(mprefer-.*|ffp-contract)=.*")
        || !userHas.test(flag.replaceFirst("=.*", "=.*"));
  }
}
