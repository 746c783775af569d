package dev.afina.frontend.fortran;

import static org.assertj.core.api.Assertions.assertThat;

import dev.afina.frontend.Site;
import dev.afina.ir.Node;
import dev.afina.ir.Type;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** How the declarations around one small nest decide what it means. */
class DeclarationsTest {
  @TempDir Path folder;

  private Site site(String before, String after, List<Path> companions, String... flags)
      throws IOException {
    String source =
        """
        subroutine scale(a, b, n)
          %s
          do i = 1, n
            t = b(i)
            a(i) = sqrt(t)
          end do
          %s
        end
        """
            .formatted(before, after);
    return new FortranFixture(folder)
        .read("scale.f90", source, companions, flags)
        .sites()
        .getFirst();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          real a(n), b(n)                                 | read
          use mpi; real a(n), b(n)                        | read
          include 'mpif.h'; real a(n), b(n)               | read
          use unknown, only: other; real a(n), b(n)       | read
          use unknown; real a(n), b(n)                    | doubtful-declaration
          use unknown, only: wp; real(wp) a(n), b(n)      | doubtful-declaration
          include 'missing.inc'; real a(n), b(n)          | doubtful-declaration
          real a(n), b(n); real, strange :: t             | doubtful-declaration
          real a(n), b(n); external sqrt                  | impure-call
          real a(n), b(n), sqrt                           | read
          real a(n), b(n); volatile t                     | volatile
          real a(n), b(n); real, allocatable :: t         | reallocation
          real a(n), b(n); save t                         | read, live t
          real a(n), b(n); data t /1.0/                   | read, live t
          real a(n), b(n); common // t                    | read, live t
          real a(n), b(n); namelist /state/ t             | read, live t
          real, target :: a(:), b(:)                      | read, tested overlap b a
          real, target :: a(:); real :: b(:)              | read
          real, pointer :: a(:); real(8), pointer :: b(:) | read
          """)
  void declarations(String before, String expected) throws IOException {
    assertThat(FortranFixture.describe(site(before, "", List.of()))).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          call use(i)                                                  | read, live i
          print *, (a(i), i = 1, n)                                    | read
          print *, (a(i), i = i, n)                                    | read, live i
          write (i, rec=i, err=9) a; 9 continue                        | read, live i
          t = 0; print *, t                                            | read
          if (n > 1) t = 0; print *, t                                 | read, live t
          if (n > 1) then; t = 0; else; t = 1; end if; print *, t      | read
          if (n > 1) then; t = 0; else; print *, t; end if             | read, live t
          do j = 1, n; t = 0; end do; print *, t                       | read, live t
          read (*, *, end=9) j; t = 0; 9 print *, t                    | read, live t
          select case (n); case (1); t = 0; end select; print *, t     | read, live t
          block; real t; t = 0; end block; print *, t                  | read, live t
          return; print *, t                                           | read
          contains; subroutine inner; print *, t; end subroutine       | read, live t
          contains; subroutine inner; t = 1; a(1) = t; end subroutine  | read
          end if                                                       | unbalanced-constructs
          """)
  void laterStatements(String after, String expected) throws IOException {
    assertThat(FortranFixture.describe(site("real a(n), b(n)", after, List.of())))
        .isEqualTo(expected);
  }

  @Test
  void typesFromOtherFilesAreSpelledSoThatTheyHoldAtTheNest() throws IOException {
    FortranFixture fixture = new FortranFixture(folder);
    fixture.write("arrays.inc", "real(wp) :: a(n), b(n)\n");
    Path module =
        fixture.write(
            "state.f90",
"""
module state
  integer, parameter :: dp = selected_real_kind(p=12)
  real(dp) :: t
end
""");

    Site site =
        site(
            "use state, only: t, wp => dp; include 'arrays.inc'",
            "",
            List.of(module),
            "-fdefault-integer-8");

    Node.Loop loop = ((Site.Read) site).nest().root();
    assertThat(loop.counter().type()).isEqualTo(Type.LONG);
    assertThat(loop.body().stream().map(node -> ((Node.Assign) node).target().type()))
        .containsExactly(
            new Type(Type.Kind.REAL, 64, "real(kind(t))"),
            new Type(Type.Kind.REAL, 64, "real(wp)"));
  }
}
