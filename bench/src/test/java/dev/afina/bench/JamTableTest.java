package dev.afina.bench;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.Test;

final class JamTableTest {
  @Test
  void cellsAreRelativeToTheOriginalAndSayWhenTheCompilerDeclined() {
    Map<JamVariant, JamTable.Measured> builds = new HashMap<>();
    builds.put(JamVariant.NONE, new JamTable.Measured(3, 1000, false));
    builds.put(JamVariant.AUTO, new JamTable.Measured(1, 400, false));
    for (String factor : JamVariant.FACTORS) {
      for (JamVariant.Technique technique : JamTable.COLUMNS) {
        boolean jammed = technique == JamVariant.Technique.BOTH;
        builds.put(new JamVariant(technique, factor), new JamTable.Measured(2, 750, jammed));
      }
    }

    assertThat(new JamTable("solve.f90", builds, "").markdown())
        .contains("| 8 | 1.50×, 75% | 1.50×, 75% † | 1.50×, 75% |", "| auto | 3.00×, 40% |");
  }

  @Test
  void loadsAreFoundByTheirEventsName() {
    Output counts = new Output("events: Ir I1mr Dr D1mr \nfn=main\nsummary: 900 1 250 7\n");

    assertThat(Valgrind.loadsIn(counts)).isEqualTo(250);
  }
}
