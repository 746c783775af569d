package dev.afina.loops.differential;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.function.Predicate;

/** What a campaign did to the kernels that depend on their {@link Configuration}. */
record DependentShare(Campaign campaign) {
  void print() {
    for (Variation variation : Variation.values()) {
      print(variation.toString(), kernel -> kernel.variants().variations().contains(variation));
    }
    print("dependent", Kernel::isDependent);
    print("independent", kernel -> !kernel.isDependent());
  }

  private void print(String title, Predicate<Kernel> which) {
    System.out.printf(
        "%-16s C: %s; Fortran: %s%n", title, counts(which, true), counts(which, false));
  }

  /** A front end that refused all code with an {@code #if} would have no fault either. */
  void requireNewCodeIn(int percent) {
    for (boolean inC : List.of(true, false)) {
      Counts counts = counts(Kernel::isDependent, inC);
      assertThat(counts.ranNewCode())
          .as("dependent kernels that ran new code, in %s", inC ? "C" : "Fortran")
          .isGreaterThan(counts.all() * percent / 100);
    }
  }

  private record Counts(long all, long changed, long ranNewCode) {
    @Override
    public String toString() {
      return "%4d, %4d changed, %4d ran new code".formatted(all, changed, ranNewCode);
    }
  }

  private Counts counts(Predicate<Kernel> which, boolean inC) {
    Predicate<Specimen> counted =
        specimen -> which.test(specimen.kernel()) && (specimen.dialect() == Dialect.C) == inC;
    return new Counts(
        campaign.count(counted),
        campaign.count(counted.and(Specimen::changed)),
        campaign.count(counted.and(campaign::ranTuned)));
  }
}
