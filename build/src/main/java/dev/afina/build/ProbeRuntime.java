package dev.afina.build;

import dev.afina.exec.BadInput;
import dev.afina.exec.Resource;
import dev.afina.exec.compiler.Compiler;
import dev.afina.exec.compiler.CompilerDialect;
import dev.afina.exec.process.Completion;
import dev.afina.exec.process.Ending;
import dev.afina.exec.runner.BuildContext;
import dev.afina.exec.sandbox.Snapshot;
import dev.afina.exec.trial.BuildMode;
import dev.afina.exec.trial.CompilerSettings;
import dev.afina.exec.trial.SourceKind;
import dev.afina.frontend.Language;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** The probe runtime, and all that a trial's build adds to the user's flags. */
final class ProbeRuntime {
  private static final List<String> RUNTIME_SOURCES =
      List.of("probes.c", "race.c", "snapshot.c", "watcher.c", "clocks.c");
  private final BuildTools tools;
  private final Toolchain toolchain;
  private final Path hugePages;
  private final Snapshot files;
  private List<Path> runtime = List.of();
  private final Map<Compiler, List<String>> scalarMath = new HashMap<>();

  /** Its compilers run on {@code files}. */
  ProbeRuntime(BuildTools tools, Toolchain toolchain, Snapshot files) throws IOException {
    this.tools = tools;
    this.toolchain = toolchain;
    hugePages =
        Files.writeString(
            tools
                .context()
                .supervisor()
                .newFolder("runtime")
                .resolve(CompilerSettings.HUGE_PAGES.name()),
            CompilerSettings.HUGE_PAGES.text());
    this.files = files;
  }

  /** Compiles the runtime when it is first needed. Probes are not held to the user's -Werror. */
  synchronized AddedFlags flagsFor(CompilerSettings settings, Path root) throws IOException {
    Map<SourceKind, Compiler> compilers = compilersUnder(settings);
    AddedFlags plain =
        new SettingsFlags(root, hugePages)
            .of(settings)
            .withLineTables(
                compilers.values().stream()
                    .map(each -> each.dialect().lineTables())
                    .distinct()
                    .reduce((_, _) -> List.of())
                    .orElse(List.of()));
    if (settings.mode() == BuildMode.PLAIN) {
      return plain;
    }
    if (runtime.isEmpty()) {
      runtime = compileRuntime();
    }
    // The compiler of Fortran links, or else that of C++.
    CompilerDialect linker =
        compilers.values().stream()
            .reduce((_, later) -> later)
            .map(Compiler::dialect)
            .orElse(Compiler.Family.OTHER.dialect());
    List<String> link =
        joined(
            runtime.stream().flatMap(object -> linker.linking(object).stream()).toList(),
            List.of("-lpthread", "-ldl"));
    Map<SourceKind, List<String>> strict = new EnumMap<>(SourceKind.class);
    for (SourceKind kind :
        settings.mode() == BuildMode.STRICT ? SourceKind.values() : new SourceKind[0]) {
      Compiler compiler = compilers.get(kind);
      strict.put(
          kind,
          compiler == null
              ? Compiler.Family.OTHER.dialect().strictArithmetic()
              : joined(
                  compiler.dialect().strictArithmetic(),
                  kind == SourceKind.FORTRAN ? scalarMath(compiler) : List.of()));
    }
    return plain.plus(kind -> joined(List.of("-w"), strict.getOrDefault(kind, List.of())), link);
  }

  private Map<SourceKind, Compiler> compilersUnder(CompilerSettings settings) throws IOException {
    Map<SourceKind, Compiler> compilers = new EnumMap<>(SourceKind.class);
    for (SourceKind kind : SourceKind.values()) {
      String other = settings.compilers().get(kind);
      (other == null ? toolchain.compilerOf(kind) : Optional.of(toolchain.named(other)))
          .ifPresent(compiler -> compilers.put(kind, compiler));
    }
    return compilers;
  }

  /** A library that, when it is preloaded, skews a program's clocks as the runtime does. */
  synchronized Path clockLibrary() throws IOException {
    return compile(List.of("-shared", "clocks.c", "-ldl", "-o", "clocks.so")).resolve("clocks.so");
  }

  private static List<String> joined(List<String> first, List<String> second) {
    return Stream.concat(first.stream(), second.stream()).toList();
  }

  /**
   * Runs the C compiler in a new folder that holds the runtime's sources, and returns that folder.
   */
  private Path compile(List<String> arguments) throws IOException {
    BuildContext context = tools.context();
    Path folder = context.supervisor().newFolder("runtime");
    for (String name : Stream.concat(RUNTIME_SOURCES.stream(), Stream.of("runtime.h")).toList()) {
      Files.writeString(folder.resolve(name), new Resource(ProbeRuntime.class, name).text());
    }
    List<String> command =
        new ArrayList<>(
            toolchain
                .compilerOf(SourceKind.C)
                .map(Compiler::command)
                .orElse(Language.C.compiler(context.environment())));
    command.addAll(List.of("-O2", "-fPIC", "-w"));
    command.addAll(arguments);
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
    return folder;
  }

  private List<Path> compileRuntime() throws IOException {
    Path folder = compile(joined(List.of("-c"), RUNTIME_SOURCES));
    return RUNTIME_SOURCES.stream().map(name -> folder.resolve(name.replace(".c", ".o"))).toList();
  }

  private List<String> scalarMath(Compiler fortran) throws IOException {
    if (!scalarMath.containsKey(fortran)) {
      scalarMath.put(fortran, toolchain.scalarMath(fortran));
    }
    return Objects.requireNonNull(scalarMath.get(fortran));
  }
}
