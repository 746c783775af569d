package dev.afina.loops;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.afina.ir.Refusal;
import dev.afina.refactor.Parallelize;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** No thread gets a copy of a variable that a called function reads by name. */
final class CalleeReadsTest {
  private static String inC(Object[] parts) {
    return """
    #include <stdio.h>
    static int i, j, t = 1, a[40][40];
    static int f(int x) { return %s; }
    int main(void) {
      for (j = 0; j < 40; j++) {
        %s;
        for (i = 0; i < 40; i++) a[j][i] = f(%s);
      }
      for (int k = 0; k < 1600; k++) printf("%%d ", a[k / 40][k %% 40]);
      printf("%%d\\n", t);
    }
    """
        .formatted(parts);
  }

  private static String inFortran(Object[] parts) {
    return """
    program main
      integer :: i, j, t = 1, a(40, 40)
      do j = 1, 40
        %2$s
        do i = 1, 40
          a(i, j) = f(%3$s)
        end do
      end do
      print *, a, t
    contains
      pure integer function f(x)
        integer, intent(in) :: x
        f = %1$s
      end function
    end
    """
        .formatted(parts);
  }

  static Stream<Arguments> programs() {
    return Stream.of(
            new Object[] {"x + t", "t = 10 * j", "i"},
            new Object[] {"x * t", "t = 10 * j", "t"},
            new Object[] {"x + j", "t = 10 * j", "i"},
            new Object[] {"x + i", "t = 10 * j", "j"},
            new Object[] {"x + t", "t = f(j)", "0"})
        .flatMap(parts ->
            Stream.of(
                Arguments.of("reads.c", inC(parts)), Arguments.of("reads.f90", inFortran(parts))));
  }

  @ParameterizedTest
  @MethodSource("programs")
  void parallelizeRefusesAndOptimizeKeepsTheResult(String name, String text, @TempDir Path folder)
      throws Exception {
    Specimen original = new Specimen(folder, name, text);
    Specimen optimized = original.with(original.optimized(Specimen.tilesAndThreads()).stored());

    assertThat(optimized.output()).isEqualTo(original.output());
    assertThatThrownBy(() -> original.refactored(new Parallelize())).isInstanceOf(Refusal.class);
  }
}
