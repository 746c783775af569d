package dev.afina.source.differential;

import dev.afina.nest.Refusal;
import dev.afina.schedule.refactor.Parallelize;
import dev.afina.schedule.refactor.Refactoring;
import dev.afina.source.read.Site;
import dev.afina.source.refactor.LoopRefactorer;
import dev.afina.source.refactor.Refactored;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Applies a seed's refactoring to some loop that allows it, and now and then others on top. */
final class Refactorings implements Treatment {
  private static final int CHANCE_OF_ANOTHER = 30;

  @Override
  public Kernel kernel(long seed) {
    return KernelGenerator.generateWithQuirks(seed, Exercise.of(seed).favoured());
  }

  @Override
  public Specimen apply(Kernel kernel, Excerpt excerpt) throws IOException {
    Dice dice = new Dice(~kernel.seed());
    Specimen untouched = new Specimen(kernel, excerpt.text(), excerpt.text(), List.of());
    Specimen specimen = refactor(untouched, excerpt, Exercise.of(kernel.seed()), dice);
    if (specimen.changed() && dice.chance(CHANCE_OF_ANOTHER)) {
      Excerpt again =
          Excerpt.read(specimen.dialect(), List.of(specimen.after()), excerpt.folder()).getFirst();
      return refactor(specimen, again, dice.among(List.of(Exercise.values())), dice);
    }
    return specimen;
  }

  private static Specimen refactor(Specimen sofar, Excerpt excerpt, Exercise exercise, Dice dice) {
    for (Site site : dice.shuffled(withInner(excerpt.sites()).toList())) {
      Refactoring refactoring = exercise.refactoring(dice, site.depth());
      String choice = refactoring + " at line " + excerpt.lineOf(site);
      Refactored refactored;
      try (LoopRefactorer refactorer = new LoopRefactorer(excerpt.unit(), site)) {
        refactored = refactorer.apply(refactoring);
      } catch (Refusal _) {
        continue;
      } catch (RuntimeException failure) {
        throw new IllegalStateException(choice + " failed on\n" + excerpt.text(), failure);
      }
      String after = excerpt.edited(refactored.edits());
      requireSoundText(choice, excerpt.text(), after);
      List<Specimen.Change> changes = new ArrayList<>(sofar.changes());
      changes.add(
          new Specimen.Change(choice, refactored.summary(), refactoring instanceof Parallelize));
      return new Specimen(sofar.kernel(), sofar.before(), after, changes);
    }
    return sofar;
  }

  private static void requireSoundText(String choice, String before, String after) {
    if (after.equals(before)) {
      throw new IllegalStateException(choice + " changed nothing in\n" + before);
    }
    if (!Statement.Remark.allIn(after).containsAll(Statement.Remark.allIn(before))) {
      throw new IllegalStateException(choice + " lost a comment:\n" + after);
    }
  }

  private static Stream<Site> withInner(List<Site> sites) {
    return sites.stream().flatMap(site -> Stream.concat(Stream.of(site), withInner(site.inner())));
  }
}
