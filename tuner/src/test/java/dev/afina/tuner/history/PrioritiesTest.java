package dev.afina.tuner.history;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import org.junit.jupiter.api.Test;

final class PrioritiesTest {
  private final Map<String, List<Experience>> known = new HashMap<>();

  private void learn(
      String candidate, int subjects, boolean similar, double seconds, double speedup) {
    for (int subject = 0; subject < subjects; subject++) {
      known
          .computeIfAbsent(candidate, _ -> new ArrayList<>())
          .add(
              new Experience(
                  similar, new Cost(seconds / 2, seconds / 2), OptionalDouble.of(speedup)));
    }
  }

  private List<String> order(double trialSeconds) {
    return Priorities.order(
        List.of("a", "b", "a", "c"), name -> known.getOrDefault(name, List.of()), trialSeconds);
  }

  @Test
  void withoutExperienceTheEnginesOrderStands() {
    assertThat(order(1)).containsExactly("a", "b", "c");
  }

  @Test
  void aQuickGainComesBeforeALargerSlowOneUnlessTrialsAreSlowToo() {
    learn("a", 1, true, 20, 10);
    learn("c", 1, true, 0.5, 3);
    assertThat(order(0.5)).containsExactly("c", "b", "a");
    assertThat(order(100)).containsExactly("a", "c", "b");
  }

  @Test
  void whatNeverGainsComesAfterWhatIsUnknown() {
    learn("a", 5, false, 1, 0);
    assertThat(order(1)).containsExactly("b", "c", "a");
  }

  @Test
  void oneSimilarSubjectOutweighsManyUnlikeOnes() {
    learn("b", 50, false, 1, 8);
    learn("c", 50, false, 1, 1);
    assertThat(order(1)).containsExactly("b", "a", "c");
    learn("b", 1, true, 1, 1);
    learn("c", 1, true, 1, 6);
    assertThat(order(1)).containsExactly("c", "a", "b");
  }

  @Test
  void onlyASlowRefusalCostsACandidateItsPlace() {
    known.put("a", List.of(new Experience(true, new Cost(0.01, 0), OptionalDouble.of(1))));
    known.put("b", List.of(new Experience(true, new Cost(15, 0), OptionalDouble.of(1))));
    assertThat(order(1)).containsExactly("a", "c", "b");
  }
}
