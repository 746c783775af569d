package dev.afina.loops.differential;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** As {@link DifferentialTest}, for loops that are split into vector parts and ordered ones. */
class VectorPartsDifferentialTest implements Treatment {
  private static final int NESTS = Integer.getInteger("nests", 40);

  @Override
  public Kernel kernel(long seed) {
    return KernelGenerator.generateMixed(seed);
  }

  @Override
  public Specimen apply(Kernel kernel, Excerpt excerpt) {
    return Tuning.outermost(kernel, excerpt, VersionPicker::pickInVectorParts);
  }

  @Test
  void splitLoopsGiveTheOriginalsBits(@TempDir Path folder) throws Exception {
    Campaign campaign = Campaign.run(this, NESTS, new Toolchain(folder));
    long split =
        campaign.count(specimen -> specimen.mentions("split") && campaign.ranTuned(specimen));
    System.out.printf(
        "%d nests: %d ran split; %d faults%n", NESTS, split, campaign.faults().size());

    assertThat(campaign.faults()).withFailMessage(campaign::faultReport).isEmpty();
    assertThat(split).isGreaterThan(NESTS / 8);
  }
}
