package dev.afina.loops.differential;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Each seed stands for one nest and one way to change it. To try others, or one again:
 *
 * <pre>
 * mvn -Dquick -pl source -am test -Dtest=DifferentialTest -Dnests=2000 -DfirstSeed=0
 * </pre>
 *
 * <p>{@code -Dbrief} spends less on each nest: see {@link Effort}.
 */
class DifferentialTest {
  private static final int NESTS = Integer.getInteger("nests", 100);

  /** Fewer nests than this say little about shares. */
  private static final int FAIR_SAMPLE = 100;

  @Test
  void changedNestsGiveTheOriginalsBits(@TempDir Path folder) throws Exception {
    Campaign campaign = Campaign.run(new Tuning(), NESTS, new Toolchain(folder));

    long changed = campaign.count(Specimen::changed);
    long tiled = campaign.count(specimen -> specimen.mentions("tile"));
    long jammed = campaign.count(specimen -> specimen.mentions("jam"));
    long packed = campaign.count(specimen -> specimen.mentions("packed"));
    long expanded = campaign.count(specimen -> specimen.mentions("work array"));
    long threaded = campaign.count(Specimen::usesThreads);
    System.out.printf(
        "%d nests: %d changed, %d ran tuned; %d tiled, %d jammed, %d packed, %d expanded,"
            + " %d threaded; %d faults%n",
        NESTS,
        changed,
        campaign.ranTuned().size(),
        tiled,
        jammed,
        packed,
        expanded,
        threaded,
        campaign.faults().size());
    DependentShare dependent = new DependentShare(campaign);
    dependent.print();

    assertThat(campaign.faults()).withFailMessage(campaign::faultReport).isEmpty();
    if (NESTS >= FAIR_SAMPLE) {
      dependent.requireNewCodeIn(50);
      for (Dialect dialect : Dialect.values()) {
        assertThat(campaign.count(specimen -> specimen.dialect() == dialect && specimen.changed()))
            .as("changed in %s", dialect)
            .isGreaterThan(campaign.count(specimen -> specimen.dialect() == dialect) / 2);
      }
      assertThat(campaign.count(campaign::ranTuned)).as("ran tuned code").isGreaterThan(NESTS / 2);
      assertThat(tiled).as("tiled").isGreaterThan(NESTS / 10);
      assertThat(threaded).as("threaded").isGreaterThan(NESTS / 10);
      assertThat(jammed).as("unrolled and jammed").isGreaterThan(NESTS / 50);
    }
  }
}
