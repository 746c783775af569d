package dev.afina.loops;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SmallWorkArrayTest {
  private static final String FLUXES =
      """
      #include <stdio.h>
      #ifndef FIELDS
      #define FIELDS 3
      #endif
      enum { DENSITY, ENERGY = 2 };
      static double state[3][40][40], flux[40][40];
      static double sweep(int n) {
        double vals[3] = {1, 2, 3};
        for (int k = 0; k < n; k++)
          for (int i = 0; i < n; i++) {
            for (int field = 0; field < FIELDS; field++) vals[field] = state[field][k][i] + k + i;
            flux[k][i] = vals[DENSITY] * vals[ENERGY];
          }
        return vals[1];
      }
      int main(void) {
        double last = sweep(37);
        printf("%a %a %a\\n", last, flux[3][5], flux[36][20]);
      }
      """;

  @Test
  void isExpandedOnlyWhileItsConstantsShowThatItIsFilled(@TempDir Path folder) throws Exception {
    Specimen original = new Specimen(folder, "fluxes.c", FLUXES);
    Specimen tuned = original.tiledBy(4);

    assertThat(tuned.text()).contains("expanded the work array vals");
    assertThat(tuned.output()).isEqualTo(original.output());
    assertThat(tuned.output("-DFIELDS=2")).isEqualTo(original.output("-DFIELDS=2"));
  }
}
