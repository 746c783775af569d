package dev.afina.speculate.model;

import dev.afina.ir.Expr;
import dev.afina.ir.Node;
import dev.afina.ir.Operator;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** An integer affine function of loop counters, outermost first. */
public record AffineFunction(List<Long> slopes, long offset) {

  /**
   * The function through all of {@code points}, if there is one.
   *
   * @param points in the order of the iterations; each is the counters, then the value
   */
  static Optional<AffineFunction> through(List<long[]> points) {
    if (points.isEmpty()) {
      return Optional.empty();
    }
    int counters = points.getFirst().length - 1;
    long[] slopes = new long[counters];
    // When a loop advances, only its counter and inner ones change, so solve the innermost first.
    for (int level = counters - 1; level >= 0; level--) {
      for (int next = 1; next < points.size(); next++) {
        long[] before = points.get(next - 1);
        long[] after = points.get(next);
        if (Arrays.mismatch(before, after) == level) {
          slopes[level] =
              (rest(after, slopes) - rest(before, slopes)) / (after[level] - before[level]);
          break;
        }
      }
    }
    long offset = rest(points.getFirst(), slopes);
    boolean fits =
        points.stream().allMatch(point -> rest(point, slopes) == offset)
            && LongStream.concat(LongStream.of(slopes), LongStream.of(offset))
                .allMatch(number -> number == (int) number);
    return fits
        ? Optional.of(new AffineFunction(LongStream.of(slopes).boxed().toList(), offset))
        : Optional.empty();
  }

  private static long rest(long[] point, long[] slopes) {
    return point[slopes.length]
        - IntStream.range(0, slopes.length).mapToLong(level -> slopes[level] * point[level]).sum();
  }

  boolean isFlat() {
    return slopes.stream().allMatch(slope -> slope == 0);
  }

  Expr over(List<Node.Loop> loops) {
    Expr sum = Exprs.integer(offset);
    for (int level = 0; level < slopes.size(); level++) {
      if (slopes.get(level) != 0) {
        Expr term =
            Exprs.inInts(
                Operator.MULTIPLY,
                Exprs.integer(slopes.get(level)),
                Expr.Access.of(loops.get(level).counter()));
        sum = Exprs.inInts(Operator.ADD, sum, term);
      }
    }
    return sum;
  }
}
