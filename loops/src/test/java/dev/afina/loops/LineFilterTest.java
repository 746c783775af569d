package dev.afina.loops;

import static org.assertj.core.api.Assertions.assertThat;

import dev.afina.frontend.Compilation;
import dev.afina.frontend.Language;
import dev.afina.frontend.LineFilter;
import dev.afina.frontend.Site;
import dev.afina.frontend.text.SourceFile;
import dev.afina.refactor.optimize.LoopAtLine;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

final class LineFilterTest {
  private static final String C =
      """
      void f(int n, double *a) {
        for (int t = 0; t < n; t++) {
          for (int i = 0; i < n; i++) a[i] += 1;
          for (int i = 0; i < n; i++) a[i] *= 2;
        }
        for (int i = 0; i < n; i++) a[i] -= 3;
      }
      """;

  private static final String FORTRAN =
      """
      subroutine f(n, a); real a(n)
        do k = 1, n
          do i = 1, n; a(i) = a(i) + 1; end do
          do i = 1, n; a(i) = a(i) * 2; end do
        end do
        do i = 1, n; a(i) = a(i) - 3; end do
      end
      """;

  @ParameterizedTest
  @CsvSource({"f.c, gcc", "f.f90, gfortran"})
  void onlyTheLoopOnTheLineIsReadButItsNestKeepsItsShape(
      String name, String compiler, @TempDir Path folder) throws IOException {
    SourceFile file = new SourceFile(folder.resolve(name), name.endsWith(".c") ? C : FORTRAN);
    Compilation compilation = new Compilation(List.of(compiler), List.of(), folder, List.of());

    List<Site> sites =
        FrontEnds.of(Language.of(file.path())).read(file, compilation, LineFilter.on(4)).sites();

    assertThat(sites).singleElement().matches(LineFilter::wasSkipped);
    assertThat(sites.getFirst().inner())
        .satisfiesExactly(
            first -> assertThat(first).matches(LineFilter::wasSkipped),
            second -> assertThat(second).isInstanceOf(Site.Read.class));
  }

  @Test
  void ofALongFileOnlyTheNestOnTheLineIsRead(@TempDir Path folder) throws IOException {
    SourceFile file = new SourceFile(folder.resolve("f.c"), C + "\n".repeat(3000));
    Compilation compilation = new Compilation(List.of("gcc"), List.of(), folder, List.of());

    List<Site> sites = LoopAtLine.read(FrontEnds.of(Language.C), file, compilation, 2).sites();

    assertThat(sites).singleElement().isInstanceOf(Site.Read.class);
    assertThat(sites.getFirst().inner()).hasSize(2).allMatch(Site.Read.class::isInstance);
  }
}
