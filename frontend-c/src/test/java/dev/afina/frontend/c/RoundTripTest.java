package dev.afina.frontend.c;

import static org.assertj.core.api.Assertions.assertThat;

import dev.afina.frontend.Directives;
import dev.afina.frontend.Multiversion;
import dev.afina.frontend.Probe;
import dev.afina.frontend.Site;
import dev.afina.frontend.SourceUnit;
import dev.afina.frontend.text.Edit;
import dev.afina.ir.Expr;
import dev.afina.ir.Node;
import dev.afina.ir.Refusal;
import dev.afina.ir.Version;
import dev.afina.refactor.Parallelize;
import dev.afina.refactor.Refactoring;
import dev.afina.refactor.Tile;
import dev.afina.refactor.Unroll;
import dev.afina.refactor.UnrollAndJam;
import dev.afina.refactor.Unswitch;
import dev.afina.refactor.source.LoopRefactorer;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Compiles what the writer prints with gcc, and compares its output with the original's. */
class RoundTripTest {
  @TempDir Path directory;

  private static String fixture(String name) throws IOException {
    try (var stream = RoundTripTest.class.getResourceAsStream(name)) {
      return new String(stream.readAllBytes(), StandardCharsets.ISO_8859_1);
    }
  }

  @ParameterizedTest
  @CsvSource({
    "arithmetic.c, -std=gnu17",
    "paths.c, -std=c99",
    "accessors.c, -std=c99",
    "macros.c, -std=c11",
    "placement.c, -std=gnu89"
  })
  void aCopyOfEachNestGivesTheSameBitsWithoutAWarning(String name, String standard)
      throws Exception {
    String original = fixture(name);
    CSource source = CSource.of(original, standard);
    String tuned = source.withCopies();

    assertThat(source.unit().sites())
        .filteredOn(Site.Read.class::isInstance)
        .hasSize(original.split("/\\* read \\*/", -1).length - 1);
    assertThat(outputOf(tuned, standard)).isNotEmpty().isEqualTo(outputOf(original, standard));
    assertThat(outputOf(CSource.of(tuned, standard).unit().file().text(), standard))
        .isEqualTo(outputOf(original, standard));
  }

  @ParameterizedTest
  @CsvSource({"refactor-modern.c, -std=gnu17", "refactor-old.c, -std=gnu89"})
  void refactoredLoopsGiveTheSameBitsAndKeepTheirCommentsAndLineEnds(String name, String standard)
      throws Exception {
    String original = fixture(name).replace("cafe", "caf\u00e9").replace("\n", "\r\n");
    SourceUnit unit = CSource.of(original, standard, "-fopenmp").unit();
    String[] flags = {standard, "-fopenmp", "-Wno-unknown-pragmas", "-Wno-dangling-else"};
    String expected = outputOf(original, flags);
    List<String> comments =
        Pattern.compile("/\\*.*?\\*/|//.*")
            .matcher(original)
            .results()
            .map(MatchResult::group)
            .toList();

    for (Refactoring refactoring :
        List.of(
            new Unroll(3),
            new UnrollAndJam(List.of(2)),
            new Tile(4),
            new Unswitch(),
            new Parallelize())) {
      String changed =
          unit.file()
              .edited(
                  unit.sites().stream().flatMap(site -> editsOf(unit, site, refactoring)).toList());

      assertThat(changed)
          .isNotEqualTo(original)
          .contains(comments)
          .doesNotContainPattern("[^\r]\n");
      assertThat(outputOf(changed, flags)).as(refactoring.name()).isEqualTo(expected);
    }
  }

  private static Stream<Edit> editsOf(SourceUnit unit, Site site, Refactoring refactoring) {
    try (LoopRefactorer refactorer = new LoopRefactorer(unit, site)) {
      return refactorer.apply(refactoring).edits().stream();
    } catch (Refusal refusal) {
      return site.inner().stream().flatMap(inner -> editsOf(unit, inner, refactoring));
    }
  }

  @Test
  void theCopyStaysRightInAnotherBuild() throws Exception {
    String original = fixture("macros.c");
    String[] other = {"-DN=5", "-DSINGLE"};

    assertThat(outputOf(CSource.of(original).withCopies(), other))
        .isEqualTo(outputOf(original, other))
        .isNotEqualTo(outputOf(original));
  }

  @Test
  void aProbeCallsTheRuntimeAroundTheNest() throws Exception {
    Files.writeString(
        directory.resolve("runtime.c"),
        """
        #include <stdio.h>
        void afina_enter(int id) { printf("enter %d;", id); }
        void afina_leave(int id) { printf("leave %d;", id); }
        void afina_seal(int id) { printf("seal %d;", id); }
        void afina_observe_real(double value) { printf("%g;", value); }
        void afina_observe_integer(long long value) { printf("%lld;", value); }
        """);
    CSource source =
        CSource.of(
            """
            int main(void) {
              int i, k = 0; long double x = 0; double _Complex z = 0;
              if (!k) for (i = 0; i < 3; i++) { k += i; x += i; z += 2.0i + k; }
              return 0;
            }
            """);
    Probe probe =
        new Probe(
            7,
            Stream.of("k", "x", "z")
                .<Node>map(name -> new Node.Observe(Expr.Access.of(source.variable(name))))
                .toList());

    for (Optional<Version> version :
        List.of(Optional.<Version>empty(), Optional.of(CSource.copyOf(source.nest().root())))) {
      String probed =
          source.edited(site -> site.writer().probed(probe, version, Directives.OPEN_MP));
      assertThat(outputOf(probed, "-Wnested-externs", "runtime.c"))
          .isEqualTo("enter 7;leave 7;3;3;0;4;6;seal 7;");
    }
  }

  @Test
  void theRuntimeChoosesAmongVersionsAndHearsWhichRan() throws Exception {
    Files.writeString(
        directory.resolve("runtime.c"),
        """
        #include <stdio.h>
        void afina_choose(int id, long long size, int *version) {
          static int next;
          printf("%d:%lld>", id, size);
          *version = next++;
        }
        void afina_finish(int id, int ran) { printf("%d:%d ", id, ran); }
        """);
    CSource source =
        CSource.of(
            """
            int printf(const char *, ...);
            int main(void) {
              int i, k = 0, calls = 0;
            again:
              for (i = 1; i < 4; i++) k += i;
              if (++calls < 4) goto again;
              return printf("%d", k) < 0;
            }
            """);
    Version copy = CSource.copyOf(source.nest().root());
    Version declining =
        new Version(List.of("never"), List.of(), new Expr.BooleanLiteral(false), List.of());
    Multiversion versions = new Multiversion(7, List.of(copy, declining, copy));

    String raced =
        source.edited(site -> site.writer().multiversioned(versions, Directives.OPEN_MP));

    assertThat(outputOf(raced, "runtime.c")).isEqualTo("7:3>7:0 7:3>7:1 7:3>7:0 7:3>7:3 24");
  }

  private String outputOf(String program, String... flags) throws Exception {
    Files.writeString(directory.resolve("program.c"), program, StandardCharsets.ISO_8859_1);
    List<String> build =
        new ArrayList<>(List.of("gcc", "-Wall", "-Wextra", "-Werror", "-ffp-contract=off"));
    build.addAll(List.of(flags));
    build.addAll(List.of("program.c", "-o", "program", "-lm"));
    run(build);
    return run(List.of(directory.resolve("program").toString()));
  }

  private String run(List<String> command) throws Exception {
    Path log = directory.resolve("log");
    Process process =
        new ProcessBuilder(command)
            .directory(directory.toFile())
            .redirectErrorStream(true)
            .redirectOutput(log.toFile())
            .start();
    try {
      assertThat(process.waitFor(Duration.ofMinutes(1))).isTrue();
      assertThat(process.exitValue()).as(Files.readString(log)).isZero();
      return Files.readString(log);
    } finally {
      process.destroyForcibly();
    }
  }
}
