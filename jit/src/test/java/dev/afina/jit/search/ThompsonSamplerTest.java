package dev.afina.jit.search;

import static org.assertj.core.api.Assertions.assertThat;

import dev.afina.jit.plan.Assignment;
import dev.afina.jit.search.Choice.Belief;
import dev.afina.jit.search.Effects.Timing;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

final class ThompsonSamplerTest {
  private static final Choice SERIAL = choice(Axis.COLLECTOR, "serial");
  private static final Choice PARALLEL = choice(Axis.COLLECTOR, "parallel");
  private static final Choice PAGES = choice(Axis.PAGES, "pages");
  private static final Choice HEAP = choice(Axis.HEAP, "heap");
  private static final Map<Choice, Double> SPEEDUPS =
      Map.of(SERIAL, 1.25, PARALLEL, 1.05, PAGES, 1.12, HEAP, 0.85);

  private final ThompsonSampler search =
      new ThompsonSampler(
          List.of(SERIAL, PARALLEL, PAGES, HEAP), new Timing(Combination.ORIGINAL, 1, 0));

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 4, 5})
  void theBestCombinationIsFoundThroughNoiseAndDrift(int seed) {
    Random noise = new Random(seed);
    for (int run = 1; run <= 60; run++) {
      Combination next = search.next();
      double machine = Math.exp(0.05 * noise.nextGaussian() + 0.1 * Math.sin(run / 8.0));
      search.record(new Timing(next, machine * seconds(next), 3.0 * run), true);
    }

    assertThat(search.best().choices()).containsExactly(SERIAL, PAGES);
  }

  @Test
  void aChoiceThatChangesTheOutputIsSingledOut() {
    List<Choice> harmful = new ArrayList<>();
    for (int run = 1; run <= 40; run++) {
      Combination next = search.next();
      if (next.choices().contains(SERIAL)) {
        harmful.addAll(search.recordFault(next));
      } else {
        search.record(new Timing(next, seconds(next), run), true);
      }
    }

    assertThat(harmful).containsExactly(SERIAL);
    assertThat(search.best().choices()).contains(PAGES).doesNotContain(SERIAL);
  }

  @Test
  void aChoiceWhoseOutputWasNeverCheckedCannotWin() {
    search.record(new Timing(new Combination(List.of(SERIAL)), 0.5, 1), false);

    assertThat(search.best()).isEqualTo(Combination.ORIGINAL);
  }

  @Test
  void anEarlierWinnerIsTimedFirst() {
    Choice inlining = choice(Axis.C2_INLINING, "inlining");
    ThompsonSampler again =
        new ThompsonSampler(
            List.of(SERIAL, HEAP, inlining), new Timing(Combination.ORIGINAL, 1, 0));
    again.resumeFrom(List.of("heap", "inlining", "something that is gone"));

    assertThat(again.next().choices()).containsExactly(HEAP, inlining);
  }

  private static double seconds(Combination candidate) {
    return 1 / candidate.choices().stream().mapToDouble(SPEEDUPS::get).reduce(1, (a, b) -> a * b);
  }

  private static Choice choice(Axis axis, String name) {
    return new Choice(
        axis, name, "the " + name, List.of(), Assignment.NONE, new Belief(0.02, 0.15, 0.01));
  }
}
