package dev.afina.build;

import dev.afina.exec.compiler.Compiler;
import dev.afina.exec.process.Completion;
import dev.afina.exec.process.Shell;
import dev.afina.exec.sandbox.Snapshot;
import dev.afina.exec.trial.SourceKind;
import dev.afina.frontend.Compilation;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The compilers that a program's build calls, and the others that are installed. */
public final class Toolchain {
  private static final Map<SourceKind, String> INSTALLED =
      Map.of(
          SourceKind.C, "(gcc|clang)(-\\d+)?",
          SourceKind.CXX, "(g|clang)\\+\\+(-\\d+)?",
          SourceKind.FORTRAN, "(gfortran|flang|flang-new)(-\\d+)?");
  private static final Pattern ZEROED_BYTES =
      Pattern.compile("(?m)^\\s*\\d+\\s+\\d+\\s+(\\d{1,18})\\s");

  private final BuildTools tools;
  private final Supplier<Snapshot> files;
  private final List<Call> calls = new ArrayList<>();
  private final Map<List<String>, Compiler> known = new HashMap<>();

  /** How the user's build compiles one file. */
  public record Call(Path source, SourceKind kind, Compiler compiler, List<String> flags) {
    /** The -O flag that counts. */
    public String level() {
      return flags.stream()
          .filter(flag -> flag.matches("-O(\\d*|[gsz]|fast)"))
          .reduce("-O0", (_, later) -> later);
    }
  }

  /** Its tools run on {@code files}, which are those of the original once it is built. */
  Toolchain(BuildTools tools, Supplier<Snapshot> files, Map<Path, Compilation> compilations)
      throws IOException {
    this.tools = tools;
    this.files = files;
    for (Map.Entry<Path, Compilation> each : compilations.entrySet()) {
      List<String> command = each.getValue().compiler();
      SourceKind kind = SourceKind.of(each.getKey()).orElseThrow();
      boolean asCxx = kind == SourceKind.C && command.getFirst().matches(".*(\\+\\+|cxx)[^/]*");
      calls.add(
          new Call(
              each.getKey(),
              asCxx ? SourceKind.CXX : kind,
              compiler(command),
              each.getValue().flags()));
    }
  }

  private Compiler compiler(List<String> command) throws IOException {
    Compiler compiler = known.get(command);
    if (compiler == null) {
      compiler = Compiler.of(command, tools.ask(command, "--version", files.get()));
      known.put(command, compiler);
    }
    return compiler;
  }

  public List<Call> calls() {
    return List.copyOf(calls);
  }

  /** The version of each compiler that the build calls. */
  Map<String, String> versions() {
    Map<String, String> versions = new TreeMap<>();
    calls.forEach(
        call -> versions.put(Shell.line(call.compiler().command()), call.compiler().version()));
    return versions;
  }

  Optional<Compiler> compilerOf(SourceKind kind) {
    return calls.stream().filter(call -> call.kind() == kind).map(Call::compiler).findFirst();
  }

  /** One for each release of each family on PATH, by its shortest name. */
  public List<Compiler> installed(SourceKind kind) throws IOException {
    Map<String, Compiler> found = new LinkedHashMap<>();
    for (String name : Shims.compilersOn(tools.context().environment())) {
      if (name.matches(INSTALLED.getOrDefault(kind, ""))) {
        Compiler compiler = Compiler.of(List.of(name), run(List.of(name, "--version")).errors());
        found.putIfAbsent(compiler.family() + " " + compiler.release(), compiler);
      }
    }
    return found.values().stream().filter(each -> each.hasKnownSettings()).toList();
  }

  /** Whether {@code compiler} heeds all of {@code flags}, and does not just pass over some. */
  public boolean accepts(Compiler compiler, SourceKind kind, List<String> flags)
      throws IOException {
    Path folder = tools.context().supervisor().newFolder("query");
    String name =
        kind == SourceKind.FORTRAN ? "empty.f90" : kind == SourceKind.C ? "empty.c" : "empty.cc";
    Files.writeString(
        folder.resolve(name), kind == SourceKind.FORTRAN ? "      end\n" : "extern int x;\n");
    List<String> words =
        Stream.of(compiler.command(), flags, List.of("-Werror", "-c", name))
            .flatMap(List::stream)
            .toList();
    return tools
        .runIn(folder, words, files.get(), tools.context().budget().remaining())
        .ending()
        .succeeded();
  }

  /** gfortran swaps in a vector exp and sin, with other bits, unless it skips its own headers. */
  public List<String> scalarMath(Compiler fortran) throws IOException {
    String modules = fortranModules(fortran);
    return modules.startsWith("/")
        ? List.of("-nostdinc", "-fintrinsic-modules-path", modules, "-I" + modules)
        : List.of();
  }

  /** The folder of gfortran's own modules. Another compiler has none. */
  String fortranModules(Compiler compiler) throws IOException {
    return compiler.family() == Compiler.Family.GCC
        ? tools.ask(compiler.command(), "-print-file-name=finclude", files.get())
        : "";
  }

  /** The compiler that {@code name} stands for on PATH. */
  Compiler named(String name) throws IOException {
    return compiler(List.of(name));
  }

  /** Readies the counts that a program of {@code clang} has left, and says why if it cannot. */
  public Optional<String> mergeCounts(Compiler clang, Path folder) throws IOException {
    String tool = tools.ask(clang.command(), "-print-prog-name=llvm-profdata", files.get());
    List<Path> raw;
    try (Stream<Path> listed = Files.list(folder)) {
      raw = listed.toList();
    }
    List<String> words = new ArrayList<>(List.of(tool, "merge", "-o", "default.profdata"));
    raw.forEach(file -> words.add(file.toString()));
    Completion merged =
        tools.runIn(folder, words, files.get(), tools.context().budget().remaining());
    for (Path file : raw) {
      Files.delete(file);
    }
    return Optional.of("llvm-profdata " + merged.ending().phrase() + ": " + merged.errors())
        .filter(_ -> !merged.ending().succeeded());
  }

  /** The most that any of the linked programs has in static arrays without a first value. */
  public long staticBytes() throws IOException {
    List<String> words = new ArrayList<>(List.of("size"));
    ProjectBuild.linkedIn(files.get())
        .forEach(linked -> words.add(String.valueOf(files.get().files().get(linked))));
    return ZEROED_BYTES
        .matcher(run(words).errors())
        .results()
        .mapToLong(found -> Long.parseLong(found.group(1)))
        .max()
        .orElse(0);
  }

  private Completion run(List<String> words) throws IOException {
    return tools.runIn(
        tools.context().supervisor().newFolder("query"),
        words,
        files.get(),
        tools.context().budget().remaining());
  }
}
