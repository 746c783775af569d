package dev.afina.build;

import dev.afina.exec.BadInput;
import dev.afina.exec.Resource;
import dev.afina.exec.process.Completion;
import dev.afina.exec.process.Ending;
import dev.afina.exec.runner.BuildContext;
import dev.afina.exec.sandbox.Snapshot;
import dev.afina.exec.trial.BuildMode;
import dev.afina.exec.trial.CompilerSettings;
import dev.afina.frontend.Language;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The probe runtime, and the flags that each {@link BuildMode} adds to the user's. */
final class ProbeRuntime {
  private static final List<String> RUNTIME_SOURCES = List.of("probes.c", "clocks.c");
  private static final List<String> EXACT_ARITHMETIC =
      List.of("-fno-fast-math", "-ffp-contract=off");

  private final BuildTools tools;
  private final List<Source> sources;
  private final Snapshot files;
  private List<String> runtime = List.of();
  private List<String> scalarMath = List.of();

  /** Its compilers run on {@code files}. */
  ProbeRuntime(BuildTools tools, List<Source> sources, Snapshot files) {
    this.tools = tools;
    this.sources = sources;
    this.files = files;
  }

  /** Compiles the runtime when it is first needed. Probes are not held to the user's -Werror. */
  synchronized AddedFlags flagsFor(CompilerSettings settings) throws IOException {
    if (settings.mode() == BuildMode.PLAIN) {
      return new AddedFlags(List.of(), List.of(), settings.linkFlags());
    }
    if (runtime.isEmpty()) {
      scalarMath = scalarMath();
      runtime = compileRuntime();
    }
    boolean strict = settings.mode() == BuildMode.STRICT;
    List<String> c = strict ? joined(List.of("-w"), EXACT_ARITHMETIC) : List.of("-w");
    return new AddedFlags(
        c, strict ? joined(c, scalarMath) : c, joined(runtime, settings.linkFlags()));
  }

  private static List<String> joined(List<String> first, List<String> second) {
    return Stream.concat(first.stream(), second.stream()).toList();
  }

  private List<String> compileRuntime() throws IOException {
    BuildContext context = tools.context();
    Path folder = context.supervisor().newFolder("runtime");
    for (String name : Stream.concat(RUNTIME_SOURCES.stream(), Stream.of("runtime.h")).toList()) {
      Files.writeString(folder.resolve(name), new Resource(ProbeRuntime.class, name).text());
    }
    List<String> command =
        new ArrayList<>(compilerOf(Language.C).orElse(Language.C.compiler(context.environment())));
    command.addAll(List.of("-O2", "-fPIC", "-w", "-c"));
    command.addAll(RUNTIME_SOURCES);
    Completion compiled = tools.runIn(folder, command, files, context.budget().remaining());
    if (compiled.ending().equals(Ending.OUT_OF_TIME)) {
      throw context.budget().outlastedBy("the build");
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
  private List<String> scalarMath() throws IOException {
    Optional<List<String>> compiler = compilerOf(Language.FORTRAN);
    if (compiler.isEmpty()) {
      return List.of();
    }
    String modules = tools.ask(compiler.get(), "-print-file-name=finclude", files);
    return modules.startsWith("/")
        ? List.of("-nostdinc", "-fintrinsic-modules-path", modules, "-I" + modules)
        : List.of();
  }

  private Optional<List<String>> compilerOf(Language language) {
    return sources.stream()
        .filter(source -> source.language() == language)
        .map(source -> source.compilation().compiler())
        .findFirst();
  }
}
