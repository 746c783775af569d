package dev.afina.transform.program;

import dev.afina.ir.Expr;
import dev.afina.ir.Operator;
import dev.afina.transform.bounds.IntegerExprs;
import dev.afina.transform.bounds.LinearExpr;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Predicate;

/**
 * Orders the ends of sections. Where a number is compared with a size, as 2 with {@code n - 1}, it
 * takes the size to be large, and notes how large.
 */
public final class LargeSizes {

  private static final long MOST_ASSUMED = 16;

  private final Predicate<Expr> isTestable;
  private final Map<Expr, Long> least = new LinkedHashMap<>();

  /** Only sizes that a guard can test are assumed anything of. */
  public LargeSizes(Predicate<Expr> isTestable) {
    this.isTestable = isTestable;
  }

  /** One that assumes nothing. */
  public static LargeSizes none() {
    return new LargeSizes(_ -> false);
  }

  /** What has been assumed so far. */
  public List<Expr> conditions() {
    return least.entrySet().stream()
        .map(size ->
            IntegerExprs.test(
                Operator.GREATER_EQUAL, size.getKey(), IntegerExprs.number(size.getValue())))
        .toList();
  }

  /** The sign of {@code one - other}, if it is known. */
  OptionalInt compare(Optional<LinearExpr> one, Optional<LinearExpr> other) {
    if (one.isEmpty() || other.isEmpty()) {
      return OptionalInt.empty();
    }
    LinearExpr lead = one.get().minus(other.get());
    if (lead.multiples().size() != 1) {
      return lead.value().stream().mapToInt(Long::signum).findFirst();
    }
    Map.Entry<Expr, Long> size = lead.multiples().entrySet().iterator().next();
    int sign = Long.signum(size.getValue());
    long needed = Math.max(1, 1 - sign * lead.constant());
    if (needed > MOST_ASSUMED || !isTestable.test(size.getKey())) {
      return OptionalInt.empty();
    }
    least.merge(size.getKey(), needed, Math::max);
    return OptionalInt.of(sign);
  }
}
