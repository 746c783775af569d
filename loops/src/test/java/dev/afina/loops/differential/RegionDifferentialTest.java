package dev.afina.loops.differential;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** As {@link DifferentialTest}, for neighbouring nests that are changed as one region. */
class RegionDifferentialTest {
  private static final int REGIONS = Integer.getInteger("nests", 40);

  /** Fewer regions than this say little about shares. */
  private static final int FAIR_SAMPLE = 40;

  @Test
  void changedRegionsGiveTheOriginalsBits(@TempDir Path folder) throws Exception {
    Campaign campaign = Campaign.run(new Fusing(), REGIONS, new Toolchain(folder));
    System.out.printf(
        "%d regions: %d changed, %d ran tuned; %d fused; %d faults%n",
        REGIONS,
        campaign.count(Specimen::changed),
        campaign.ranTuned().size(),
        campaign.count(specimen -> specimen.mentions(Fusing.ACROSS_NESTS)),
        campaign.faults().size());
    DependentShare dependent = new DependentShare(campaign);
    dependent.print();

    assertThat(campaign.faults()).withFailMessage(campaign::faultReport).isEmpty();
    if (REGIONS >= FAIR_SAMPLE) {
      // The same share as below: many regions are refused whatever the preprocessor does.
      dependent.requireNewCodeIn(33);
      for (Dialect dialect : Dialect.values()) {
        assertThat(
                campaign.count(specimen ->
                    specimen.dialect() == dialect && specimen.mentions(Fusing.ACROSS_NESTS)))
            .as("fused in %s", dialect)
            .isPositive();
      }
      assertThat(campaign.count(campaign::ranTuned))
          .as("ran tuned code")
          .isGreaterThan(REGIONS / 3);
    }
  }
}
