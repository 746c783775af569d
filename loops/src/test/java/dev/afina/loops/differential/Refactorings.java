package dev.afina.loops.differential;

import dev.afina.frontend.Site;
import dev.afina.ir.Refusal;
import dev.afina.refactor.Parallelize;
import dev.afina.refactor.Refactoring;
import dev.afina.refactor.source.LoopRefactorer;
import dev.afina.refactor.source.Refactored;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Applies a seed's refactoring to some loop that allows it, and now and then others on top. */
final class Refactorings implements Treatment {
  private static final int CHANCE_OF_ANOTHER = 30;

  @Override
  public Kernel kernel(long seed) {
    Exercise exercise = Exercise.of(seed);
    return KernelGenerator.generateWithQuirks(seed, exercise.favoured(), exercise.hazards());
  }

  @Override
  public Specimen apply(Kernel kernel, Excerpt excerpt) throws IOException {
    Dialect dialect = kernel.style().dialect();
    Dice dice = new Dice(~kernel.seed());
    Optional<Step> first = refactor(excerpt, Exercise.of(kernel.seed()), dice);
    List<Step> steps = new ArrayList<>(first.stream().toList());
    if (first.isPresent() && dice.chance(CHANCE_OF_ANOTHER)) {
      Listing listing = dialect.print(kernel).withText(first.get().after());
      Excerpt again =
          Excerpt.read(new TranslationUnit(dialect, List.of(listing)), excerpt.folder()).getFirst();
      refactor(again, dice.among(List.of(Exercise.values())), dice).ifPresent(steps::add);
    }
    String after = steps.isEmpty() ? excerpt.text() : steps.getLast().after();
    String watched = after;
    // A do concurrent may not call the driver.
    if (kernel.style().spelling() != Style.Spelling.CONCURRENT) {
      for (Step step : steps.reversed()) {
        watched = Fallbacks.watchCopy(watched, step.loop(), dialect);
      }
    }
    return new Specimen(kernel, after, watched, steps.stream().map(Step::change).toList());
  }

  /** A change to the lines of one {@code loop}, and the kernel's text after it. */
  private record Step(Specimen.Change change, List<String> loop, String after) {}

  private static Optional<Step> refactor(Excerpt excerpt, Exercise exercise, Dice dice) {
    for (Site site : dice.shuffled(withInner(excerpt.sites()).toList())) {
      Refactoring refactoring = exercise.refactoring(dice, site.depth());
      String choice = refactoring + " at line " + excerpt.lineOf(site);
      Refactored refactored;
      try (LoopRefactorer refactorer =
          new LoopRefactorer(excerpt.unit(), site, Effort.CHOSEN.nestLimit())) {
        refactored = refactorer.apply(refactoring);
      } catch (Refusal _) {
        continue;
      } catch (RuntimeException failure) {
        throw new IllegalStateException(choice + " failed on\n" + excerpt.text(), failure);
      }
      String after = excerpt.edited(refactored.edits());
      requireSoundText(choice, excerpt.text(), after);
      Specimen.Change change =
          new Specimen.Change(choice, refactored.summary(), refactoring instanceof Parallelize);
      return Optional.of(new Step(change, excerpt.linesOf(site), after));
    }
    return Optional.empty();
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
