package dev.afina.loops;

import static org.assertj.core.api.Assertions.assertThat;

import dev.afina.frontend.Directives;
import dev.afina.frontend.Site;
import dev.afina.frontend.SourceUnit;
import dev.afina.frontend.text.Marker;
import dev.afina.ir.Expr;
import dev.afina.ir.Version;
import dev.afina.polyhedral.Request;
import dev.afina.refactor.optimize.FileOptimizer;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.Set;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Nests that are tuned in a build without OpenMP or OpenACC, and then built with it. */
class IgnoredDirectivesTest {
  @TempDir Path folder;

  private Specimen program(String name) throws IOException {
    try (InputStream text = Objects.requireNonNull(getClass().getResourceAsStream(name))) {
      return new Specimen(folder, name, new String(text.readAllBytes(), StandardCharsets.UTF_8));
    }
  }

  private static Specimen optimized(Specimen program) throws IOException {
    SourceUnit unit = program.readWith(List.of());
    Request request =
        new Request(Set.of(Request.Option.MAX_FUSE, Request.Option.INTRA_TILE), OptionalInt.of(4));
    return program.with(
        new FileOptimizer(request, Specimen.MACHINE, Directives.COMPILER_HINTS)
            .optimize(unit.file(), unit.sites())
            .stored());
  }

  /** With tuned code that does nothing, so that the output shows which branch a build takes. */
  private static Specimen emptied(Specimen program) throws IOException {
    SourceUnit unit = program.readWith(List.of());
    Version nothing =
        new Version(List.of("emptied"), List.of(), new Expr.BooleanLiteral(true), List.of());
    return program.with(
        unit.file()
            .edited(
                unit.sites().stream()
                    .filter(Site.Read.class::isInstance)
                    .map(Site.Read.class::cast)
                    .map(site -> site.writer().tuned(nothing, Directives.COMPILER_HINTS))
                    .toList()));
  }

  private static String line(String output, String label) {
    return output.lines().filter(line -> line.contains(label)).findFirst().orElseThrow();
  }

  @ParameterizedTest
  @CsvSource({"directives.c, 11, 1", "directives.F90, 7, 2", "directives.f, 2, 0"})
  void theNestsAreReadAndFusedAndTunedAgain(String name, int nests, int pairs) throws IOException {
    Specimen original = program(name);
    List<Site> sites = original.readWith(List.of()).sites();
    Specimen tuned = optimized(original);

    assertThat(sites).filteredOn(Site.Read.class::isInstance).hasSize(nests);
    assertThat(sites)
        .filteredOn(site -> site instanceof Site.Read read && read.extender().read().isPresent())
        .hasSize(pairs);
    assertThat(tuned.text()).contains(Marker.TUNED.text());
    assertThat(tuned.readWith(List.of()).file().text()).isEqualTo(original.text());
    assertThat(optimized(tuned).text()).isEqualTo(tuned.text());
  }

  @ParameterizedTest
  @CsvSource({
    "directives.c, gcc, threads:-fopenmp simd:-fopenmp-simd acc:-fopenacc",
    "directives.c, clang-19, threads:-fopenmp simd:-fopenmp-simd",
    "directives.F90, gfortran, threads:-fopenmp simd:-fopenmp-simd acc:-fopenacc",
    "directives.f, gfortran, threads:-fopenmp"
  })
  void aBuildThatObeysTheDirectivesRunsTheOriginal(String name, String compiler, String builds)
      throws Exception {
    Specimen original = program(name);
    Specimen tuned = optimized(original);
    Specimen emptied = emptied(original);
    String expected = original.outputOf(compiler);
    String withoutNests = emptied.outputOf(compiler);

    assertThat(tuned.outputOf(compiler)).isEqualTo(expected);
    for (String build : builds.split(" ", -1)) {
      String label = build.substring(0, build.indexOf(':'));
      String flag = build.substring(label.length() + 1);

      assertThat(tuned.outputOf(compiler, flag)).as(flag).isEqualTo(expected);
      assertThat(line(withoutNests, label)).isNotEqualTo(line(expected, label));
      assertThat(line(emptied.outputOf(compiler, flag), label)).isEqualTo(line(expected, label));
    }
  }
}
