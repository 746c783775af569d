package dev.afina.source.differential;

import dev.afina.nest.Version;
import dev.afina.source.read.Site;
import dev.afina.source.text.Edit;
import dev.afina.source.text.Marker;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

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
    String after = watchOriginals(excerpt.edited(edits), kernel.style().dialect());
    return new Specimen(kernel, excerpt.text(), after, changes);
  }

  /** Tunes the nest, or else those inside it. Now and then it goes inside without trying. */
  private static void tune(Site site, Dice dice, List<Specimen.Change> changes, List<Edit> edits) {
    if (site instanceof Site.Read read && (site.inner().isEmpty() || dice.chance(92))) {
      VersionPicker picker = new VersionPicker(dice);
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

  /** A tuned nest whose condition never holds would pass unnoticed without this. */
  static String watchOriginals(String source, Dialect dialect) {
    StringBuilder watched = new StringBuilder();
    for (String line : source.lines().toList()) {
      watched.append(line).append('\n');
      if (line.contains(Marker.ORIGINAL.text())) {
        watched.append(dialect.originalRan());
      }
    }
    return watched.toString();
  }
}
