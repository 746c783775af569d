package dev.afina.frontend.fortran;

import static org.assertj.core.api.Assertions.assertThat;

import dev.afina.frontend.Directives;
import dev.afina.frontend.Site;
import dev.afina.frontend.text.Edit;
import dev.afina.polyhedral.Machine;
import dev.afina.polyhedral.Optimizer;
import dev.afina.polyhedral.Request;
import dev.afina.refactor.optimize.NestSurvey;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.OptionalInt;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Loops whose bounds are affine only once their iterations are counted in another way. */
class IrregularBoundsTest {
  private static final Duration LIMIT = Duration.ofMinutes(1);
  private static final String PROGRAM =
      """
      subroutine kernel(a, b, start, first, last, inc, n)
        integer :: start(9), first, last, inc, n, j, k, kk
        real :: a(-40:90), b(-40:90, 9)
        kk = first
        %s
      end

      subroutine try(first, last, inc)
        integer :: first, last, inc
        real :: a(-40:90), b(-40:90, 9)
        a = [(k, k = -40, 90)]
        b = 1
        call kernel(a, b, [5, -3, 8, 1, 9, 2, 7, 0, 4], first, last, inc, 9)
        print *, a, b
      end

      call try(1, 30, 4); call try(-7, 20, 3); call try(3, 2, 2); call try(5, 5, 9)
      call try(20, 1, -3); call try(1, 20, -3)
      end
      """;

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "do k = first, last, inc; a(k) = 2*a(k) + k; end do",
        "do j = 1, n; do k = last, first, -inc; b(k, j) = b(k, j) + a(k)*j; end do; end do",
        "do j = 1, n; do k = start(j) + j, 1 + start(j), -1; b(k, j) = a(k) + k; end do; end do"
      })
  void tunedCodeComputesTheSame(String nest) throws Exception {
    FortranFixture fixture = new FortranFixture(folder);
    String original = PROGRAM.formatted(nest);
    String tuned =
        FortranFixture.rewritten(fixture.read("main.f90", original), IrregularBoundsTest::threaded);
    assertThat(fixture.output("main.f90", tuned)).isEqualTo(fixture.output("main.f90", original));
  }

  private static Edit threaded(Site.Read site) {
    try (Optimizer optimizer = Optimizer.of(site.nest(), LIMIT)) {
      Request request = new Request(Set.of(Request.Option.PARALLEL), OptionalInt.of(4));
      Machine machine = new Machine(2, 32, 16, 512, 64 << 10);
      return site.writer().tuned(optimizer.version(request, machine), Directives.OPEN_MP);
    }
  }

  @Test
  void aPackedTriangleIsModelled() throws IOException {
    String nest = "do j = 1, n; do k = kk, kk + j - 1; a(k) = j; end do; kk = kk + j; end do";
    assertThat(survey(nest)).isInstanceOf(NestSurvey.Modelled.class);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "do k = first, last, inc; a(k) = 0; end do\nfirst = k",
        "do j = 1, n; do k = kk, kk + j - 1; a(k) = j; end do; kk = k; end do",
        "do j = 1, n; do k = start(j), start(j + 1) - 1; a(k) = j; end do; end do"
      })
  void aCounterThatIsReadLaterOrALengthThatIsNotKnownIsRefused(String nest) throws IOException {
    assertThat(survey(nest)).isInstanceOf(NestSurvey.OutOfReach.class);
  }

  private NestSurvey.Entry<String> survey(String nest) throws IOException {
    return NestSurvey.of(
            new FortranFixture(folder).read("main.f90", PROGRAM.formatted(nest)).sites(),
            LIMIT,
            (_, optimizer) -> optimizer.signature())
        .getFirst();
  }
}
