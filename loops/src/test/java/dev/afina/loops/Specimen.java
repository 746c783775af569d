package dev.afina.loops;

import static org.assertj.core.api.Assertions.assertThat;

import dev.afina.frontend.Compilation;
import dev.afina.frontend.Directives;
import dev.afina.frontend.Language;
import dev.afina.frontend.Site;
import dev.afina.frontend.SourceUnit;
import dev.afina.frontend.StatementRun;
import dev.afina.frontend.text.SourceFile;
import dev.afina.ir.Version;
import dev.afina.polyhedral.LaneOptimizer;
import dev.afina.polyhedral.Machine;
import dev.afina.polyhedral.Optimizer;
import dev.afina.polyhedral.Request;
import dev.afina.polyhedral.codegen.Floor;
import dev.afina.refactor.Refactoring;
import dev.afina.refactor.optimize.FileOptimizer;
import dev.afina.refactor.optimize.Optimized;
import dev.afina.refactor.source.LoopRefactorer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.Stream;

/** A whole program in one file of either language, to be optimized, built and run. */
public record Specimen(Path folder, String name, String text) {
  static final Machine MACHINE = new Machine(2, 32, 16, 32 << 10, 512 << 10);

  static Request tilesAndThreads() {
    return new Request(
        Set.of(Request.Option.INTRA_TILE, Request.Option.PARALLEL), OptionalInt.of(4));
  }

  Specimen with(String newText) {
    return new Specimen(folder, name, newText);
  }

  SourceUnit read() throws IOException {
    return readWith(List.of("-fopenmp"));
  }

  SourceUnit readWith(List<String> flags) throws IOException {
    Path path = Files.writeString(folder.resolve(name), text);
    List<Path> others;
    try (Stream<Path> files = Files.list(folder)) {
      others =
          files.filter(other -> other.toString().endsWith(".c") && !other.equals(path)).toList();
    }
    return FrontEnds.of(Language.of(path))
        .read(
            new SourceFile(path, text),
            new Compilation(List.of(compiler()), flags, folder, others));
  }

  Optimized optimized(Request request) throws IOException {
    return optimized(request, read().sites());
  }

  Optimized optimized(Request request, List<Site> sites) {
    return new FileOptimizer(request, MACHINE, Directives.OPEN_MP)
        .optimize(new SourceFile(folder.resolve(name), text), sites);
  }

  /** With tiles and threads, which it must allow. */
  Specimen tiledBy(int size) throws IOException {
    Request request = new Request(tilesAndThreads().options(), OptionalInt.of(size));
    Specimen tuned = with(optimized(request).stored());
    assertThat(tuned.text).isNotEqualTo(text);
    return tuned;
  }

  /**
   * With the statements from the line that says "first" through that which says "last" in lanes.
   */
  Specimen inLanes(String... flags) throws IOException {
    return inLanes(MACHINE, Directives.OPEN_MP, flags);
  }

  /** The same for a build without OpenMP. */
  Specimen inSerialLanes() throws IOException {
    return inLanes(new Machine(1, 32, 16, 32 << 10, 512 << 10), Directives.COMPILER_HINTS);
  }

  private Specimen inLanes(Machine machine, Directives directives, String... flags)
      throws IOException {
    SourceUnit unit = readWith(List.of(flags));
    Site.Read region = region(unit);
    try (Optimizer optimizer = new LaneOptimizer(region.nest(), Duration.ofSeconds(20))) {
      Version version =
          optimizer.version(optimizer.candidates(machine).getFirst().with(Floor.NONE));
      return with(unit.file().edited(List.of(region.writer().tuned(version, directives))));
    }
  }

  private Site.Read region(SourceUnit unit) {
    for (StatementRun run : unit.runs().get()) {
      List<Integer> lines = run.members().stream().map(member -> member.origin().line()).toList();
      if (lines.contains(lineWith("first")) && lines.contains(lineWith("last"))) {
        return run.read(lines.indexOf(lineWith("first")), lines.indexOf(lineWith("last")) + 1);
      }
    }
    throw new IllegalArgumentException("no block has both statements");
  }

  private int lineWith(String word) {
    return 1
        + (int)
            text.lines()
                .takeWhile(line -> !line.matches(".*(!|//) (\\w+ )?" + word + "\\b.*"))
                .count();
  }

  /** With {@code refactoring} applied to its first loop. */
  Specimen refactored(Refactoring refactoring) throws IOException {
    SourceUnit unit = read();
    try (LoopRefactorer refactorer = new LoopRefactorer(unit, unit.sites().getFirst())) {
      return with(unit.file().edited(refactorer.apply(refactoring).edits()));
    }
  }

  /** What it prints, when it is built with {@code more} flags and files. */
  public String output(String... more) throws Exception {
    Files.writeString(folder.resolve(name), text);
    run(
        Stream.of(
                List.of(compiler(), "-O1", "-fopenmp", "-ffp-contract=off", name),
                List.of(more),
                List.of("-o", "program", "-lm"))
            .flatMap(List::stream)
            .toArray(String[]::new));
    String printed = run(folder.resolve("program").toString());
    assertThat(printed).isNotBlank();
    return printed;
  }

  /** What it prints on three threads, when {@code compiler} builds it with no other flags. */
  String outputOf(String... compiler) throws Exception {
    Files.writeString(folder.resolve(name), text);
    run(
        Stream.concat(Stream.of(compiler), Stream.of(name, "-o", "program"))
            .toArray(String[]::new));
    return run(
        "env",
        "OMP_NUM_THREADS=3",
        "OMP_WAIT_POLICY=passive",
        folder.resolve("program").toString());
  }

  String compilerRemarks(String... flags) throws Exception {
    Files.writeString(folder.resolve(name), text);
    return run(
        Stream.concat(Stream.of(compiler(), "-fopenmp", "-c", name), Stream.of(flags))
            .toArray(String[]::new));
  }

  private String compiler() {
    return Language.of(Path.of(name)).compiler(Map.of()).getFirst();
  }

  private String run(String... command) throws Exception {
    Path log = folder.resolve("log");
    Process process =
        new ProcessBuilder(command)
            .directory(folder.toFile())
            .redirectErrorStream(true)
            .redirectOutput(log.toFile())
            .start();
    try {
      assertThat(process.waitFor(Duration.ofMinutes(1))).isTrue();
    } finally {
      process.destroyForcibly();
    }
    assertThat(process.exitValue()).as("%s%n%s", text, Files.readString(log)).isZero();
    return Files.readString(log);
  }
}
