package dev.afina.loops.differential;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** As {@link DifferentialTest}, for nests that run in lanes. */
class LanesDifferentialTest implements Treatment {
  private static final int NESTS = Integer.getInteger("nests", 60);

  @Override
  public Kernel kernel(long seed) {
    return seed / 8 % 2 == 0 ? KernelGenerator.generate(seed) : KernelGenerator.generateMixed(seed);
  }

  @Override
  public Specimen apply(Kernel kernel, Excerpt excerpt) {
    return Tuning.outermost(kernel, excerpt, VersionPicker::pickInLanes);
  }

  @Test
  void nestsInLanesGiveTheOriginalsBits(@TempDir Path folder) throws Exception {
    Campaign campaign = Campaign.run(this, NESTS, new Toolchain(folder));

    System.out.printf(
        "%d nests: %d ran in lanes; %d faults%n",
        NESTS, campaign.ranTuned().size(), campaign.faults().size());
    assertThat(campaign.faults()).withFailMessage(campaign::faultReport).isEmpty();
    assertThat(campaign.count(campaign::ranTuned)).isGreaterThan(NESTS / 8);
  }
}
