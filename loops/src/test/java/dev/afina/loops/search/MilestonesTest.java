package dev.afina.loops.search;

import static org.assertj.core.api.Assertions.assertThat;

import dev.afina.tuner.result.Milestone;
import java.util.List;
import org.junit.jupiter.api.Test;

final class MilestonesTest {
  @Test
  void theProgramGainsByEachNestsBestSoFar() {
    Milestones.Nest large =
        new Milestones.Nest(
            0.5, List.of(new Milestone(9, 4), new Milestone(3, 2), new Milestone(12, 3)));
    Milestones.Nest small = new Milestones.Nest(0.25, List.of(new Milestone(5, 2)));
    assertThat(Milestones.of(List.of(large, small)))
        .containsExactly(
            new Milestone(3, 1 / 0.75), new Milestone(5, 1 / 0.625), new Milestone(9, 2));
  }
}
