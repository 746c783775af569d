package dev.afina.loops.differential;

import dev.afina.frontend.Site;
import dev.afina.frontend.text.Edit;
import dev.afina.ir.Version;
import dev.afina.refactor.optimize.Region;
import java.util.List;
import java.util.Optional;

/** Puts one of the optimizer's versions in place of several neighbouring nests. */
final class Fusing implements Treatment {
  /** Opens the description of a version in which two of the nests share a loop. */
  static final String ACROSS_NESTS = "across nests";

  @Override
  public Kernel kernel(long seed) {
    return KernelGenerator.generateNeighbours(seed);
  }

  @Override
  public Specimen apply(Kernel kernel, Excerpt excerpt) {
    List<Site.Read> nests =
        excerpt.sites().stream()
            .filter(Site.Read.class::isInstance)
            .map(Site.Read.class::cast)
            .toList();
    VersionPicker picker = new VersionPicker(new Dice(~kernel.seed()), Effort.CHOSEN.regionLimit());
    for (Region region : Region.opening(nests)) {
      Optional<VersionPicker.Pick> pick = picker.pickMostlyFusing(region.whole().nest());
      if (pick.isPresent()) {
        Version version = pick.get().version();
        Edit edit = region.whole().writer().tuned(version, picker.directives());
        String description = (region.isFusedBy(version) ? ACROSS_NESTS : "") + version.changes();
        String after = excerpt.edited(List.of(edit));
        return new Specimen(
            kernel,
            after,
            Fallbacks.watchMarked(after, kernel.style().dialect()),
            List.of(new Specimen.Change(pick.get().choice(), description, version.usesThreads())));
      }
    }
    return new Specimen(kernel, excerpt.text(), excerpt.text(), List.of());
  }
}
