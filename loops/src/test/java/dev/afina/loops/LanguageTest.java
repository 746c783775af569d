package dev.afina.loops;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.afina.exec.BadInput;
import dev.afina.frontend.Language;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

final class LanguageTest {
  @ParameterizedTest
  @CsvSource({"a.c, C", "OLD.FOR, FORTRAN", "a.F90, FORTRAN", "a.c.f, FORTRAN", "a.C, CXX", "a.h,"})
  void followsTheSuffixAsGccDoes(Path file, Language language) {
    assertThat(Language.find(file).orElse(null)).isEqualTo(language);
  }

  @Test
  void emptyVariablesMeanTheDefaults() {
    Map<String, String> environment = Map.of("FC", "", "FFLAGS", " ");

    assertThat(Language.FORTRAN.compiler(environment)).containsExactly("gfortran");
    assertThat(Language.FORTRAN.flags(environment)).contains("-O3", "-fopenmp");
  }

  @Test
  void splitsVariablesAsAShellDoesAndExpandsNothing() {
    Map<String, String> environment =
        Map.of("CC", " ccache  gcc", "CFLAGS", "-I'my dir' -DA=\"\\\"x y\\\"\" a\\ b $(id) ''");

    assertThat(Language.C.compiler(environment)).containsExactly("ccache", "gcc");
    assertThat(Language.C.flags(environment))
        .containsExactly("-Imy dir", "-DA=\"x y\"", "a b", "$(id)", "");
  }

  @Test
  void rejectsAnOpenQuote() {
    assertThatThrownBy(() -> Language.C.flags(Map.of("CFLAGS", "-DA='x")))
        .isInstanceOf(BadInput.class)
        .hasMessageContaining("left open");
  }
}
