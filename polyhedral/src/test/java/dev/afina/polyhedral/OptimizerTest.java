package dev.afina.polyhedral;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Named.named;

import dev.afina.ir.Expr;
import dev.afina.ir.Nest;
import dev.afina.ir.Node;
import dev.afina.ir.Refusal;
import dev.afina.ir.Variable;
import dev.afina.ir.Version;
import dev.afina.polyhedral.codegen.Floor;
import dev.afina.polyhedral.schedule.Strategy;
import dev.afina.transform.Uses;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class OptimizerTest {
  /** So small that sizes which an interpreter can run have many tiles. */
  private static final Machine TINY = new Machine(2, 32, 16, 512, 64 << 10);

  private static final Machine AVX_512 = new Machine(2, 64, 32, 48 << 10, 1280 << 10);

  private static final String EXPECTED_REFUSALS =
      "nothing-to-change|no-schedule|unbounded-temporary";

  private static final Duration LIMIT = Duration.ofMinutes(1);

  static Stream<Arguments> kernels() {
    return Stream.of(
        kernel(named("product", Kernels.PRODUCT), "ran j in vector lanes around k"),
        kernel(named("product into a scalar", Kernels.FLAT_PRODUCT_INTO_SCALAR), "packed y"),
        kernel(
            named("triangular update", Kernels.RANK_UPDATE), "unrolled and jammed i by 6, k by 6"),
        kernel(named("Crout", Kernels.CROUT), "unrolled and jammed i by 6, k by 6"),
        kernel(named("elimination", Kernels.ELIMINATION), "unrolled and jammed i by 6, k by 6"),
        kernel(named("Cholesky", Kernels.CHOLESKY), "threads along the diagonals"),
        kernel(named("closure", Kernels.CLOSURE), "threads on i"),
        kernel(
            named("rows through a work array", Kernels.THROUGH_WORK_ARRAY),
            "expanded the work array w"),
        kernel(named("a sweep for each row", Kernels.SWEEP_PER_ROW), "expanded the work array w"),
        kernel(named("Jacobi", Kernels.JACOBI), "skewed i"),
        kernel(named("Seidel", Kernels.SEIDEL), "threads along the diagonals"));
  }

  private static Arguments kernel(Named<Nest> nest, String expectedChange) {
    return Arguments.of(nest, expectedChange);
  }

  @Tag("slow")
  @ParameterizedTest
  @MethodSource("kernels")
  void everyCandidateComputesWhatTheOriginalDoes(Nest nest, String expectedChange) {
    List<String> changes = new ArrayList<>();
    try (Optimizer optimizer = Optimizer.of(nest, LIMIT)) {
      for (Plan plan : optimizer.candidates(TINY)) {
        try {
          Version version = optimizer.version(plan.with(Floor.NONE));
          changes.addAll(version.changes());
          assertSameResults(nest, version);
        } catch (Refusal refusal) {
          assertThat(refusal.reason().id())
              .as(plan.encode())
              .matches(
                  plan.strategy().jam().hasLanes()
                      ? EXPECTED_REFUSALS + "|breaks-dependence"
                      : EXPECTED_REFUSALS);
        }
      }
    }
    assertThat(changes).anyMatch(change -> change.contains(expectedChange));
  }

  private static void assertSameResults(Nest nest, Version version) {
    boolean admitted = false;
    for (int[] sizes : new int[][] {{0, 3}, {3, 0}, {1, 1}, {5, 4}, {21, 13}}) {
      Interpreter original = new Interpreter(sizes[0], sizes[1]);
      original.run(List.of(nest.root()));
      Interpreter tuned = new Interpreter(sizes[0], sizes[1]);
      admitted = tuned.run(version, nest);
      assertThat(tuned.results(nest.liveAfter()).equals(original.results(nest.liveAfter())))
          .as("%s at %s", version.changes(), Arrays.toString(sizes))
          .isTrue();
    }
    assertThat(admitted).as("the guard admits the largest size").isTrue();
  }

  @Test
  void aSumOverAllIterationsIsLeftAloneWithTwoIterationsThatMeet() {
    Nest total =
        Kernels.parse(
            """
            nest live(sum) {
              for j = 0 below n {
                for i = 0 below n {
                  sum += a[i][j]
                }
              }
            }
            """);
    try (Optimizer optimizer = Optimizer.of(total, LIMIT)) {
      assertThatThrownBy(() ->
              optimizer.version(
                  new Request(Set.of(Request.Option.PARALLEL), OptionalInt.of(4)), TINY))
          .isInstanceOf(Refusal.class)
          .hasMessageMatching(
              ".*j runs in order: sum is written at line 4 when j=0, i=\\d and read at line 4 when"
                  + " j=1, i=\\d");
    }
  }

  @Test
  void aSumGrowsInItsElementUnlessTheOldValueIsNeeded() {

    assertThat(arraysOfTiledSum("c[i][j] = sum * 2")).contains("c").doesNotContain("sum_tile");
    assertThat(arraysOfTiledSum("c[i][j] = sum + c[i][j]")).contains("sum_tile");
  }

  @Test
  void theNeighboursOfPackedLanesAreWiderButStillPacked() {
    try (Optimizer optimizer = Optimizer.of(Kernels.PRODUCT, LIMIT)) {
      Plan first = optimizer.candidates(AVX_512).getFirst();
      List<Plan> inLanes =
          optimizer.neighbours(first, AVX_512).stream()
              .filter(plan -> plan.strategy().has(Strategy.Feature.PACKING))
              .filter(plan -> plan.strategy().tiled() && plan.strategy().jam().hasLanes())
              .filter(plan -> !plan.strategy().tiles().equals(first.strategy().tiles()))
              .toList();

      assertThat(inLanes)
          .anyMatch(plan -> plan.strategy().tiles().inner() == 2 * first.strategy().tiles().inner())
          .allSatisfy(plan -> assertThat(optimizer.version(plan).changes()).contains("packed b"));
    }
  }

  @Test
  void bothABlockAndItsEdgeRunInTheWidestVectors() {
    try (Optimizer optimizer = Optimizer.of(Kernels.PRODUCT, LIMIT)) {
      Plan first = optimizer.candidates(AVX_512).getFirst();
      Stream<Node.Loop> inLanes =
          Uses.loops(optimizer.version(first).body())
              .filter(loop -> loop.execution().lanes().equals(OptionalInt.of(8)));

      assertThat(
              inLanes.map(
                  loop -> loop.body().stream().filter(Node.Assign.class::isInstance).count()))
          .as("the sums that each stores")
          .containsExactly(24L, 8L);
    }
  }

  @Test
  void aVolumeStartsFromNarrowerTimeTilesThanAPlane() {
    assertThat(firstTimeTile(Kernels.JACOBI)).isEqualTo(32);
    assertThat(firstTimeTile(Kernels.HEAT_IN_A_BLOCK)).isEqualTo(8);
  }

  private static int firstTimeTile(Nest nest) {
    try (Optimizer optimizer = Optimizer.of(nest, LIMIT)) {
      return optimizer.candidates(new Machine(2, 32, 16, 32 << 10, 1 << 20)).stream()
          .map(Plan::strategy)
          .filter(strategy -> strategy.basis() == Strategy.Basis.DEEP)
          .findFirst()
          .orElseThrow()
          .tiles()
          .outer();
    }
  }

  @Test
  void anArrayThatPassesValuesOnIsNoWorkArray() {
    Nest nest =
        Kernels.parse(
            """
            nest {
              for i = 0 below n {
                for j = 1 below m {
                  w[j] = a[i][j] + w[j - 1]
                }
                for j = 0 below m {
                  c[i][j] = w[j]
                  w[0] = a[i][j]
                }
              }
            }
            """);
    try (Optimizer optimizer = Optimizer.of(nest, LIMIT)) {
      assertThat(optimizer.candidates(TINY))
          .noneMatch(plan -> plan.strategy().has(Strategy.Feature.EXPANSION));
    }
  }

  @Test
  void aWorkArrayTooLongForItsBufferTakesTheOriginalPath() {
    Nest nest = Kernels.SWEEP_PER_ROW;
    try (Optimizer optimizer = Optimizer.of(nest, LIMIT)) {
      Version version = optimizer.version(optimizer.candidates(TINY).getFirst().with(Floor.NONE));

      assertThat(new Interpreter(9, 100).admits(version)).isTrue();
      assertThat(new Interpreter(9, 200_000).admits(version)).isFalse();
    }
  }

  @Test
  void tilesNarrowUntilEveryOperandOfTheLanesIsPacked() {
    Nest nest = Kernels.SUM_OF_TWO_PRODUCTS;
    try (Optimizer optimizer = Optimizer.of(nest, LIMIT)) {
      Plan first = optimizer.candidates(new Machine(2, 64, 32, 32 << 10, 1 << 20)).getFirst();
      Version version = optimizer.version(first.with(Floor.NONE));

      assertThat(version.changes()).contains("packed a", "packed b");
      assertSameResults(nest, version);
    }
  }

  @ParameterizedTest
  @CsvSource({
    "NONE, 2, true",
    "BREAK_EVEN, 8, false",
    "BREAK_EVEN, 50, true",
    "SAFE, 50, false",
    "SAFE, 200, true"
  })
  void aFloorLeavesSmallRunsToTheOriginal(Floor floor, int size, boolean admitted) {
    try (Optimizer optimizer = Optimizer.of(Kernels.PRODUCT, LIMIT)) {
      Version version = optimizer.version(optimizer.candidates(TINY).getFirst().with(floor));

      assertThat(new Interpreter(size, size).admits(version)).isEqualTo(admitted);
    }
  }

  @Test
  void aPlanWithoutLanesOrFurtherFeaturesKeepsItsShortText() {
    String text = "basis=DEEP fission=BY_SHAPE tiles=64,32,512 inner=0 jam=4,6 threads=true";

    assertThat(Plan.parse(text).map(Plan::encode)).contains(text);
  }

  private static List<String> arraysOfTiledSum(String store) {
    Nest nest =
        Kernels.parse(
            """
            nest {
              for i = 0 below n {
                for j = 0 below m {
                  sum = 0
                  for k = 0 below n {
                    sum += a[i][k] * b[k][j]
                  }
                  %s
                }
              }
            }
            """
                .formatted(store));
    try (Optimizer optimizer = Optimizer.of(nest, LIMIT)) {
      Version version = optimizer.version(optimizer.candidates(TINY).getFirst().with(Floor.NONE));
      assertSameResults(nest, version);
      return Uses.accesses(version.body())
          .map(Expr.Access::variable)
          .filter(variable -> variable.rank() > 0)
          .map(Variable::name)
          .toList();
    }
  }

  @Test
  void aFindingNamesTheElement() {
    Nest shifted =
        Kernels.parse(
            """
            nest {
              for i = 1 below 3 {
                for j = 0 below 2 {
                  a[i][j] = a[i - 1][j + 1]
                }
              }
            }
            """);
    try (Optimizer optimizer = Optimizer.of(shifted, LIMIT)) {
      assertThat(optimizer.findings())
          .contains(
              "independent iterations in j",
              "i runs in order: a[1][1] is written as a[i][j] at line 4 when i=1, j=1 and read as"
                  + " a[i - 1][j + 1] at line 4 when i=2, j=0");
    }
  }

  @Test
  void aBoundThatTheNestChangesIsRefused() {
    Nest shrinking = Kernels.parse("nest { for i = 0 below n { n = n - 1 } }");
    assertThatThrownBy(() -> Optimizer.of(shrinking, LIMIT).close())
        .isInstanceOfSatisfying(
            Refusal.class,
            refusal -> assertThat(refusal.reason().id()).isEqualTo("irregular-bounds"));
  }

  @Test
  void workPastTheTimeLimitIsARefusal() {
    assertThatThrownBy(() -> Optimizer.of(Kernels.JACOBI, Duration.ZERO).close())
        .isInstanceOfSatisfying(
            Refusal.class, refusal -> assertThat(refusal.reason().id()).isEqualTo("too-complex"));
  }

  @Test
  void theFootprintVisitsEachWrittenElementOnceAndEachLiveScalar() {
    Nest nest = Kernels.FLAT_PRODUCT_INTO_SCALAR;
    try (Optimizer optimizer = Optimizer.of(nest, LIMIT)) {
      Interpreter interpreter = new Interpreter(3, 5);
      interpreter.run(List.of(nest.root()));
      interpreter.run(optimizer.footprint());
      assertThat(interpreter.observed())
          .containsExactlyInAnyOrderElementsOf(interpreter.results(nest.liveAfter()).values());
    }
  }

  @Test
  void theSignatureIgnoresNamesButNotAccesses() {
    Nest renamed =
        Kernels.parse(
            """
            nest {
              for k = 0 below m {
                for i = 0 below n {
                  for j = 0 below m {
                    a[k][i] += b[k][j] * c[j][i]
                  }
                }
              }
            }
            """);
    try (Optimizer product = Optimizer.of(Kernels.PRODUCT, LIMIT);
        Optimizer same = Optimizer.of(renamed, LIMIT);
        Optimizer other = Optimizer.of(Kernels.RANK_UPDATE, LIMIT)) {
      assertThat(product.signature()).isEqualTo(same.signature()).isNotEqualTo(other.signature());
    }
  }

  @Test
  void plansSurviveTheHistory() {
    try (Optimizer optimizer = Optimizer.of(Kernels.PRODUCT, LIMIT)) {
      for (Plan plan : optimizer.candidates(TINY)) {
        assertThat(Plan.parse(plan.encode())).contains(plan);
        assertThat(optimizer.neighbours(plan, TINY)).isNotEmpty().doesNotContain(plan);
      }
    }
    assertThat(Plan.parse("tiles=large")).isEmpty();
  }
}
