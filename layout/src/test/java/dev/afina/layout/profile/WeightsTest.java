package dev.afina.layout.profile;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

final class WeightsTest {
  private final Random random = new Random(6);

  @Test
  void joinsAsAnOrderedHashMapWould() {
    Map<Integer, Double> expected = new LinkedHashMap<>();
    Weights<Integer> joined = Weights.of(Map.of());
    for (int run = 0; run < 200; run++) {
      Map<Integer, Double> fresh = someOfTheFirst(run / 4);
      fresh.keySet().forEach(key -> expected.putIfAbsent(key, 0.5));
      expected.replaceAll((key, old) -> old / 2 - fresh.getOrDefault(key, 0.5));
      joined = joined.joinedBy(fresh, 0.5, (old, other) -> old / 2 - other);
      assertThat(joined).containsExactlyEntriesOf(expected).doesNotContainKey(-1);
    }
  }

  @Test
  void dropsItsZeros() {
    assertThat(Weights.of(Map.of("a", 0.0, "b", 2.0)).withoutZeros()).isEqualTo(Map.of("b", 2.0));
  }

  /** Mostly in order, as the edges of a profile are. */
  private Map<Integer, Double> someOfTheFirst(int count) {
    Map<Integer, Double> map = new LinkedHashMap<>();
    for (int key = 0; key < count; key++) {
      map.put(random.nextInt(5) == 0 ? random.nextInt(count) : key, random.nextDouble());
    }
    return map;
  }
}
