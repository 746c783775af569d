package dev.afina.loops.differential;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Each seed stands for one nest and one refactoring. To try others, or one again:
 *
 * <pre>
 * mvn -Dquick -pl source -am test -Dtest=RefactoringDifferentialTest -Dnests=2000 -DfirstSeed=0
 * </pre>
 */
class RefactoringDifferentialTest {
  /** Seven nests for each refactoring in each language. Fewer say little about shares. */
  private static final int FAIR_SAMPLE = 14 * Exercise.values().length;

  private static final int NESTS = Integer.getInteger("nests", FAIR_SAMPLE);

  @Test
  void refactoredNestsGiveTheOriginalsBits(@TempDir Path folder) throws Exception {
    Campaign campaign = Campaign.run(new Refactorings(), NESTS, new Toolchain(folder));

    SoftAssertions shares = new SoftAssertions();
    for (Exercise exercise : Exercise.values()) {
      for (String language : List.of("C", "Fortran")) {
        List<Specimen> tried =
            campaign.specimens().stream()
                .filter(specimen -> Exercise.of(specimen.kernel().seed()) == exercise)
                .filter(specimen -> (specimen.dialect() == Dialect.C) == language.equals("C"))
                .toList();
        long applied = tried.stream().filter(Specimen::changed).count();
        System.out.printf("%s in %s: %d of %d%n", exercise, language, applied, tried.size());
        shares
            .assertThat(applied)
            .as("%s in %s", exercise, language)
            .isGreaterThan(tried.size() / 4);
      }
    }
    System.out.printf(
        "%d nests: %d refactored; %d faults%n",
        NESTS, campaign.count(Specimen::changed), campaign.faults().size());
    DependentShare dependent = new DependentShare(campaign);
    dependent.print();

    assertThat(campaign.faults()).withFailMessage(campaign::faultReport).isEmpty();
    if (NESTS >= FAIR_SAMPLE) {
      dependent.requireNewCodeIn(50);
      shares.assertAll();
    }
  }
}
