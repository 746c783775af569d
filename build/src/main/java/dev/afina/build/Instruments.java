package dev.afina.build;

import dev.afina.exec.BadInput;
import dev.afina.exec.Resource;
import dev.afina.exec.process.Completion;
import dev.afina.exec.process.Ending;
import dev.afina.frontend.Language;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The probe runtime, and the flags that each {@link Flavour} adds to the user's. */
final class Instruments {
  private static final List<String> RUNTIME_SOURCES = List.of("probes.c", "clocks.c");
  private static final List<String> EXACT_ARITHMETIC =
      List.of("-fno-fast-math", "-ffp-contract=off");

  private final List<String> runtime;
  private final List<String> scalarMath;

  Instruments(Workshop workshop, List<Source> sources) throws IOException {
    runtime = compileRuntime(workshop, sources);
    scalarMath = scalarMath(workshop, sources);
  }

  /** What is added when a file is compiled. Probes are not held to the user's -Werror. */
  List<String> compileFlags(Flavour flavour, Language language) {
    return switch (flavour) {
      case PLAIN -> List.of();
      case PROBED -> List.of("-w");
      case CHECKING ->
          Stream.of(
                  List.of("-w"),
                  EXACT_ARITHMETIC,
                  language == Language.FORTRAN ? scalarMath : List.<String>of())
              .flatMap(List::stream)
              .toList();
    };
  }

  List<String> linkFlags(Flavour flavour) {
    return flavour == Flavour.PLAIN ? List.of() : runtime;
  }

  private static List<String> compileRuntime(Workshop workshop, List<Source> sources)
      throws IOException {
    Path folder = workshop.supervisor().newFolder("runtime");
    for (String name : Stream.concat(RUNTIME_SOURCES.stream(), Stream.of("runtime.h")).toList()) {
      Files.writeString(folder.resolve(name), new Resource(Instruments.class, name).text());
    }
    List<String> command =
        new ArrayList<>(
            compilerOf(Language.C, sources).orElse(Language.C.compiler(workshop.environment())));
    command.addAll(List.of("-O2", "-fPIC", "-w", "-c"));
    command.addAll(RUNTIME_SOURCES);
    Completion compiled = workshop.run(command, folder, Map.of(), workshop.budget().remaining());
    if (compiled.ending().equals(Ending.OUT_OF_TIME)) {
      throw workshop.budget().outlastedBy("the build");
    }
    if (!compiled.ending().succeeded()) {
      throw new BadInput(
          "no-probe-runtime",
          "Afina's probes need a C compiler, and "
              + command.getFirst()
              + " failed\n"
              + compiled.errors());
    }
    Stream<String> objects =
        RUNTIME_SOURCES.stream().map(name -> folder.resolve(name.replace(".c", ".o")).toString());
    // As linker options, they are safe from an earlier -x that would have them read as source.
    return Stream.concat(
            objects.flatMap(object -> Stream.of("-Xlinker", object)), Stream.of("-pthread", "-ldl"))
        .toList();
  }

  /** gfortran swaps in a vector exp and sin, with other bits, unless it skips its own headers. */
  private static List<String> scalarMath(Workshop workshop, List<Source> sources)
      throws IOException {
    Optional<List<String>> compiler = compilerOf(Language.FORTRAN, sources);
    if (compiler.isEmpty()) {
      return List.of();
    }
    String modules = workshop.ask(compiler.get(), "-print-file-name=finclude");
    return modules.startsWith("/")
        ? List.of("-nostdinc", "-fintrinsic-modules-path", modules, "-I" + modules)
        : List.of();
  }

  private static Optional<List<String>> compilerOf(Language language, List<Source> sources) {
    return sources.stream()
        .filter(source -> source.language() == language)
        .map(source -> source.compilation().compiler())
        .findFirst();
  }
}
