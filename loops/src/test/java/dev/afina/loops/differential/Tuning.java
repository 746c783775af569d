package dev.afina.loops.differential;

import dev.afina.frontend.Site;
import dev.afina.frontend.text.Edit;
import dev.afina.ir.Nest;
import dev.afina.ir.Version;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;

/** Puts one of the optimizer's versions in place of a nest. */
final class Tuning implements Treatment {
  @Override
  public Kernel kernel(long seed) {
    return KernelGenerator.generate(seed);
  }

  @Override
  public Specimen apply(Kernel kernel, Excerpt excerpt) {
    List<Specimen.Change> changes = new ArrayList<>();
    List<Edit> edits = new ArrayList<>();
    tune(excerpt.sites().getFirst(), new Dice(~kernel.seed()), changes, edits);
    String after = excerpt.edited(edits);
    return new Specimen(
        kernel, after, Fallbacks.watchMarked(after, kernel.style().dialect()), changes);
  }

  /** The kernel with the version that {@code picking} gives for its first nest, if any. */
  static Specimen outermost(
      Kernel kernel,
      Excerpt excerpt,
      BiFunction<VersionPicker, Nest, Optional<VersionPicker.Pick>> picking) {
    VersionPicker picker = new VersionPicker(new Dice(~kernel.seed()), Effort.CHOSEN.nestLimit());
    if (excerpt.sites().getFirst() instanceof Site.Read read) {
      Optional<VersionPicker.Pick> pick = picking.apply(picker, read.nest());
      if (pick.isPresent()) {
        Version version = pick.get().version();
        String after = excerpt.edited(List.of(read.writer().tuned(version, picker.directives())));
        return new Specimen(
            kernel,
            after,
            Fallbacks.watchMarked(after, kernel.style().dialect()),
            List.of(
                new Specimen.Change(
                    pick.get().choice(), version.changes().toString(), version.usesThreads())));
      }
    }
    return new Specimen(kernel, excerpt.text(), excerpt.text(), List.of());
  }

  /** Tunes the nest, or else those inside it. Now and then it goes inside without trying. */
  private static void tune(Site site, Dice dice, List<Specimen.Change> changes, List<Edit> edits) {
    if (site instanceof Site.Read read && (site.inner().isEmpty() || dice.chance(92))) {
      VersionPicker picker = new VersionPicker(dice, Effort.CHOSEN.nestLimit());
      Optional<VersionPicker.Pick> pick = picker.pick(read.nest());
      if (pick.isPresent()) {
        Version version = pick.get().version();
        changes.add(
            new Specimen.Change(
                pick.get().choice(), String.join("; ", version.changes()), version.usesThreads()));
        edits.add(read.writer().tuned(version, picker.directives()));
        return;
      }
    }
    site.inner().forEach(inner -> tune(inner, dice, changes, edits));
  }
}
