package dev.afina.layout.network;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.afina.exec.BadInput;
import dev.afina.layout.Profiles;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

final class AnnealingTest {
  private static final int NETWORKS = 100;

  @ParameterizedTest
  @CsvSource({"0.98, 85", "0.999, 99"})
  void theSlowerItCoolsTheMoreOftenItFindsWhatExhaustiveSearchFinds(double beta, int least) {
    int exact = 0;
    for (int seed = 0; seed < NETWORKS; seed++) {
      Dag dag = new Dag(randomNetwork(new Random(seed)));
      int evidence = dag.evidence().stream().mapToInt(it -> 1 << it).sum();
      double best =
          IntStream.range(0, 1 << dag.size())
              .filter(it -> (it & evidence) == evidence)
              .mapToDouble(it -> logProbability(dag, it))
              .max()
              .orElseThrow();
      NoisyOrState state = new Annealing(1e4, 1, beta, 0).solve(dag);
      int found = IntStream.range(0, dag.size()).filter(state::isOn).map(it -> 1 << it).sum();

      assertThat(found & evidence).isEqualTo(evidence);
      exact += logProbability(dag, found) > best - 1e-9 ? 1 : 0;
    }

    assertThat(exact).isGreaterThanOrEqualTo(least);
  }

  @Test
  void theSameSeedGivesTheSamePath() {
    Network network = randomNetwork(new Random(1));

    assertThat(HotPath.of(network, Annealing.USUAL))
        .isEqualTo(HotPath.of(network, Annealing.USUAL));
  }

  @Test
  void aScheduleThatWouldNeverEndIsRefused() {
    assertThatThrownBy(() -> new Annealing(1e4, 1, 0.9999999, 0)).isInstanceOf(BadInput.class);
    assertThatThrownBy(() -> new Annealing(1e4, 0, 0.98, 0)).isInstanceOf(BadInput.class);
  }

  /** Ten blocks, each with two successors, of which a few lie behind it. */
  private static Network randomNetwork(Random random) {
    Map<Arc, Double> probabilities = new LinkedHashMap<>();
    for (int block = 0; block < 9; block++) {
      double taken = random.nextDouble();
      int other = random.nextInt(random.nextInt(4) == 0 ? 1 : block + 1, 10);
      probabilities.put(Profiles.arc("main" + block, "main" + other), taken);
      probabilities.merge(
          Profiles.arc("main" + block, "main" + (block + 1)), 1 - taken, Double::sum);
    }
    return new Network(probabilities);
  }

  /** Straight from equation 4.2, with the variables as the bits of {@code values}. */
  private static double logProbability(Dag dag, int values) {
    double[] off = new double[dag.size()];
    Arrays.fill(off, 1 - Network.LEAST);
    for (int parent = 0; parent < dag.size(); parent++) {
      for (Dag.Link link : dag.childrenOf(parent)) {
        off[link.child()] *= 1 - (values >> parent & 1) * link.probability();
      }
    }
    return IntStream.range(0, dag.size())
        .mapToDouble(it -> Math.log((values >> it & 1) == 1 ? 1 - off[it] : off[it]))
        .sum();
  }
}
