package dev.afina.layout.network;

import static dev.afina.layout.Profiles.arc;
import static dev.afina.layout.Profiles.block;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.afina.layout.Profiles;
import dev.afina.layout.profile.Profile;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

final class NetworkTest {
  @Test
  void figure415() {
    // A and B are f0 and f2. Their common child D is reached 60 times of 80, and 40 of 70.
    Network network =
        new FlowGraph(Profiles.of("f0=80 f0>f1=20 f0>f3=60 f2=70 f2>f3=40 f2>f4=30")).network();
    assertThat(network.probabilities().get(arc("f0", "f3"))).isEqualTo(0.75);
    assertThat(network.probabilities().get(arc("f2", "f3"))).isEqualTo(4 / 7.0);

    Dag dag = new Dag(network);
    NoisyOrState state = new NoisyOrState(dag);
    int child = variableOf("f3", dag);
    state.set(variableOf("f0", dag), true);
    assertThat(state.probabilityOfOn(child)).isCloseTo(0.75, within(1e-3));
    state.set(variableOf("f2", dag), true);
    assertThat(state.probabilityOfOn(child)).isCloseTo(25 / 28.0, within(1e-3));
    state.set(variableOf("f0", dag), false);
    assertThat(state.probabilityOfOn(child)).isCloseTo(4 / 7.0, within(1e-3));
  }

  @Test
  void equation43IsTheWeightedMean() {
    assertThat(MeanTime.NONE.after(6, 0.9).seconds()).isCloseTo(6, within(1e-12));
    assertThat(MeanTime.NONE.after(6, 0.9).after(2, 0.1).seconds()).isCloseTo(5.6, within(1e-12));
  }

  @ParameterizedTest
  @CsvSource({
    "6, 0.8, 1, 0.8",
    "6, 0.2, 1, 0.2",
    "7, 0.5, 1, 0.731059",
    "4, 0.8, 1, 0.351214",
    "4, 0.8, 0.5, 0.595390",
    "9000, 0.8, 1, 1"
  })
  void equation44WeighsLongerRunsMore(double seconds, double alpha0, double gamma, double weight) {
    assertThat(MeanTime.NONE.after(6, 1).weightOf(seconds, alpha0, gamma))
        .isCloseTo(weight, within(1e-6));
  }

  @ParameterizedTest
  @CsvSource({
    "0.9, 0.5, 0.5, 0.75",
    "0.3, 0.3, 0.8, 0.3",
    "0.2, 0.9, 0, 0.2",
    "0.2, 0.9, 1, 0.9",
    "1, 0, 0.5, 0.5"
  })
  void equation45IsNormalizedAndLetsCertaintyChange(
      double old, double fresh, double alpha, double joined) {
    assertThat(Network.geometricMean(old, fresh, alpha)).isCloseTo(joined, within(1e-9));
  }

  @Test
  void anArcThatOneSideLacksCountsAsEpsilon() {
    Network joined =
        new Network(Map.of(arc("f0", "f1"), 0.9))
            .joinedBy(new Network(Map.of(arc("f0", "f2"), 0.9)), 0.5, 0.1);

    assertThat(joined.probabilities())
        .hasSize(2)
        .allSatisfy((_, it) -> assertThat(it).isCloseTo(0.5, within(1e-9)));
  }

  @Test
  void theWayPastACallLeadsThroughTheCallee() {
    Network network = new FlowGraph(Profiles.of("main0=5 main0:f0=5 main0>main1=5 f0=5")).network();
    Node after = new Node(block("main0"), 4);

    assertThat(network.probabilities())
        .containsKeys(
            arc("main0", "f0"),
            new Arc(Node.exitOf("f"), after),
            new Arc(after, Node.headOf(block("main1"))))
        .doesNotContainKeys(arc("main0", "main1"), new Arc(Node.headOf(block("main0")), after));
  }

  @Test
  void eachBackEdgeGetsAVariable() {
    Dag dag =
        new Dag(
            new Network(
                Map.of(
                    arc("main0", "main1"),
                    1.0,
                    arc("main1", "main2"),
                    1.0,
                    arc("main2", "main1"),
                    0.9)));

    assertThat(dag.size()).isEqualTo(4);
    assertThat(dag.childrenOf(variableOf("main2", dag))).containsExactly(new Dag.Link(3, 0.9));
    assertThat(dag.nodeOf(3).block()).isEqualTo(block("main1"));
  }

  @Test
  void theHotPathsCountsFallFromTenTimesTheGreatest() {
    Profile profile =
        Profiles.of(
            "main0=100 main0>main1=1 main0>main2=99 main2>main3=98 main2>main4=1 main3>main5=98"
                + " main1>main4=1");
    HotPath path = HotPath.of(new FlowGraph(profile).network(), Annealing.USUAL);

    assertThat(path.blocks())
        .containsExactly(block("main0"), block("main2"), block("main3"), block("main5"));
    assertThat(path.boost(profile).counts())
        .containsEntry(Profiles.branch("main0", "main2"), 1000.0)
        .containsEntry(Profiles.branch("main2", "main3"), 550.5)
        .containsEntry(Profiles.branch("main3", "main5"), 101.0)
        .containsEntry(Profiles.branch("main0", "main1"), 1.0);
  }

  private static int variableOf(String name, Dag dag) {
    return IntStream.range(0, dag.size())
        .filter(it -> dag.nodeOf(it).equals(Node.headOf(block(name))))
        .findFirst()
        .orElseThrow();
  }
}
