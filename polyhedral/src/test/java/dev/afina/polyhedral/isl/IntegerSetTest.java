package dev.afina.polyhedral.isl;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.afina.polyhedral.term.Affine;
import dev.afina.polyhedral.term.Operation;
import dev.afina.polyhedral.term.Operation.Kind;
import dev.afina.polyhedral.term.Range;
import dev.afina.polyhedral.term.Term;
import java.time.Duration;
import java.util.function.Function;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Isolated;

@Isolated
class IntegerSetTest {
  private static final Affine X = Affine.of("x");
  private static final Affine Y = Affine.of("y");
  private static final Affine N = Affine.of("n");

  private final Isl isl = new Isl(Duration.ofMinutes(1));

  @AfterEach
  void close() {
    isl.close();
  }

  @Test
  void divisionAndRemainderTruncateAndFloorDoesNot() {
    for (int x = -7; x <= 7; x++) {
      assertThat(valueAt(x, Kind.DIVIDE)).isEqualTo(x / 3);
      assertThat(valueAt(x, Kind.REMAINDER)).isEqualTo(x % 3);
      assertThat(valueAt(x, Kind.FLOOR_DIVIDE)).isEqualTo(Math.floorDiv(x, 3));
      assertThat(valueAt(x, Kind.MIN)).isEqualTo(Math.min(x, 3));
    }
  }

  @Test
  void aConditionMeansTheSameWhetherOrNotItIsPlainlyAffine() {
    Function<Term, Term> condition =
        x ->
            x.times(2)
                .below(Y.plus(-3))
                .or(x.equalTo(N).and(Y.atMost(N).or(Operation.FALSE).negate()));
    IntegerSet built = isl.set(condition.apply(X));
    IntegerSet parsed = isl.set(condition.apply(Operation.of(Kind.MIN, X, X.plus(1))));
    assertThat(built.isSubsetOf(parsed) && parsed.isSubsetOf(built)).isTrue();
    assertThat(isl.set(X.atMost(Affine.of(1L << 40))).maximum("x")).hasValue(1L << 40);
  }

  private long valueAt(int x, Kind kind) {
    Term graph = X.equalTo(Affine.of(x)).and(Y.equalTo(Operation.of(kind, X, Affine.of(3))));
    return isl.scoped(() -> isl.set(graph).maximum("y").orElseThrow());
  }

  @Test
  void aLoopOverATriangleLeavesOutWhatTheContextKnows() {
    Range range =
        isl.scoped(() ->
            isl.set(X.between(Affine.ZERO, Y).and(Y.below(N)))
                .range("x", isl.set(Y.between(Affine.ZERO, N.plus(-1)))));
    assertThat(range).isEqualTo(new Range(Operation.TRUE, Affine.ZERO, Y));
  }

  @Test
  void aLoopOverUnrelatedPiecesSpansThemAll() {
    Term pieces = X.between(Affine.ZERO, Y).or(X.between(Affine.ZERO, N));
    Range range = isl.scoped(() -> isl.set(pieces).range("x", isl.set(Operation.TRUE)));
    assertThat(range.high().parts(Kind.MAX)).containsExactlyInAnyOrder(Y, N);
  }

  @Test
  void aSetCannotBeUsedAfterItsScope() {
    IntegerSet escaped = isl.scoped(() -> isl.set(X.below(Y)));
    assertThatThrownBy(escaped::isEmpty)
        .isInstanceOf(IllegalStateException.class)
        .hasMessageContaining("outlived");
  }

  @Test
  void endlessWorkIsStoppedAndTheContextServesAgain() {
    try (Isl hurried = new Isl(Duration.ofSeconds(1))) {
      assertThatThrownBy(() ->
              hurried.scoped(() ->
                  LongStream.iterate(0, k -> k + 1)
                      .anyMatch(k -> hurried.set(X.below(Affine.of(k))).isEmpty())))
          .isInstanceOf(OutOfTime.class);
      assertThat(hurried.scoped(() -> hurried.set(X.below(X)).isEmpty())).isTrue();
    }
  }
}
