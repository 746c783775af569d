package dev.afina.frontend.fortran;

import static org.assertj.core.api.Assertions.assertThat;

import dev.afina.frontend.Directives;
import dev.afina.frontend.InternalErrors;
import dev.afina.frontend.Multiversion;
import dev.afina.frontend.Probe;
import dev.afina.frontend.Site;
import dev.afina.frontend.SourceUnit;
import dev.afina.frontend.text.Edit;
import dev.afina.ir.Expr;
import dev.afina.ir.Node;
import dev.afina.ir.Type;
import dev.afina.ir.Version;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Whole programs, in which a comment before each loop says how it must be read. */
class ProgramsTest {
  private static final Pattern EXPECTATION = Pattern.compile("expect: (.*)");

  @TempDir Path folder;

  static Stream<String> programs() {
    return Stream.of("modern.f90", "legacy.f", "threaded.f90", "macros.F90", "arrays.f90");
  }

  private static String text(String name) throws IOException {
    try (InputStream stream = ProgramsTest.class.getResourceAsStream("programs/" + name)) {
      return new String(stream.readAllBytes(), StandardCharsets.ISO_8859_1);
    }
  }

  @ParameterizedTest
  @MethodSource("programs")
  void readsEachLoopAsItsCommentSays(String name) throws IOException {
    List<String> expected =
        EXPECTATION.matcher(text(name)).results().map(found -> found.group(1)).toList();
    for (String saved :
        List.of(
            text(name),
            "\u00ef\u00bb\u00bf"
                + text(name)
                    .strip()
                    .replace("\n", "\r\n")
                    .replaceFirst("^PROGRAM", "      PROGRAM"))) {
      assertThat(
              FortranFixture.outermost(
                      new FortranFixture(folder).read(name, saved, "-fopenmp").sites())
                  .map(FortranFixture::describe))
          .containsExactlyElementsOf(expected);
    }
  }

  @ParameterizedTest
  @MethodSource("programs")
  void copiesOfItsNestsPrintTheSameAndCanBeTunedAgain(String name) throws Exception {
    FortranFixture fixture = new FortranFixture(folder);
    Function<Site.Read, Edit> copy =
        site -> site.writer().tuned(FortranFixture.copyOf(site.nest()), Directives.OPEN_MP);
    String original = text(name).replace("\n", "\r\n");
    String tuned = FortranFixture.rewritten(fixture.read(name, original, "-fopenmp"), copy);

    assertThat(tuned).contains("afina: tuned: copied").doesNotContainPattern("[^\r]\n");
    assertThat(fixture.output(name, tuned)).isEqualTo(fixture.output(name, original));
    SourceUnit again = fixture.read(name, tuned, "-fopenmp");
    assertThat(again.file().text()).isEqualTo(original);
    assertThat(FortranFixture.rewritten(again, copy)).isEqualTo(tuned);
  }

  @ParameterizedTest
  @MethodSource("programs")
  void probesSurviveOptimizationAndChangeNothing(String name) throws Exception {
    FortranFixture fixture = new FortranFixture(folder);
    fixture.write(
        "probe.c",
        """
        #include <stdio.h>
        void afina_enter(int id) { printf("<%d", id); }
        void afina_leave(int id) { printf(" %d", id); }
        void afina_observe_real(double value) { printf(" %g", value); }
        void afina_observe_integer(long long value) { printf(" %lld", value); }
        void afina_seal(int id) { printf(" %d>", id); fflush(stdout); }
        """);
    List<Node> footprint =
        List.of(
            new Node.Observe(new Expr.Literal("(1.5, 2.5)", new Type(Type.Kind.COMPLEX, 64, ""))),
            new Node.Observe(new Expr.BooleanLiteral(true)));
    String probed =
        FortranFixture.rewritten(
            fixture.read(name, text(name), "-fopenmp"),
            site ->
                site.writer()
                    .probed(
                        new Probe(7, footprint),
                        Optional.of(FortranFixture.copyOf(site.nest())),
                        Directives.OPEN_MP));

    String output = fixture.output(name, probed, "-O1", "probe.c");
    assertThat(output).contains(" 7 1.5 2.5 1 7>");
    assertThat(output.replaceAll("(?m)^<[-<>\\d. ]*7>", ""))
        .isEqualTo(fixture.output(name, text(name), "-O1"));
  }

  @ParameterizedTest
  @MethodSource("programs")
  void anyVersionThatTheRuntimeChoosesGivesTheSameOutput(String name) throws Exception {
    FortranFixture fixture = new FortranFixture(folder);
    fixture.write(
        "race.c",
        """
        #include <stdio.h>
        static __thread int calls, chosen;
        void afina_choose(int id, long long size, int *version) { *version = chosen = ++calls % 3; }
        void afina_finish(int id, int ran) {
          printf(ran == chosen % 2 ? "<7>" : "wrong");
          fflush(stdout);
        }
        """);
    Version declining =
        new Version(List.of("never"), List.of(), new Expr.BooleanLiteral(false), List.of());

    String raced =
        FortranFixture.rewritten(
            fixture.read(name, text(name), "-fopenmp"),
            site ->
                site.writer()
                    .multiversioned(
                        new Multiversion(7, List.of(FortranFixture.copyOf(site.nest()), declining)),
                        Directives.OPEN_MP));

    String output = fixture.output(name, raced, "-O1", "race.c");
    assertThat(output).contains("<7>");
    assertThat(output.replace("<7>", "")).isEqualTo(fixture.output(name, text(name), "-O1"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"modern.f90", "legacy.f", "threaded.f90", "arrays.f90"})
  void halfTypedTextIsNoError(String name) throws IOException {
    Random random = new Random(1);
    String noise = "()[]'\"&;!:,=%*/.\n\t 019";
    int sites = 0;
    for (int round = 0; round < 150; round++) {
      StringBuilder damaged = new StringBuilder(text(name));
      for (int wound = 0; wound < 4; wound++) {
        int at = random.nextInt(damaged.length());
        damaged.replace(
            at,
            at + random.nextInt(12),
            String.valueOf(noise.charAt(random.nextInt(noise.length()))));
      }
      List<Site> read = new FortranFixture(folder).read(name, damaged.toString()).sites();
      assertThat(FortranFixture.outermost(read).map(FortranFixture::describe))
          .as("%s", damaged)
          .doesNotContain(InternalErrors.ID);
      sites += read.size();
    }
    assertThat(sites).isGreaterThan(150);
  }
}
