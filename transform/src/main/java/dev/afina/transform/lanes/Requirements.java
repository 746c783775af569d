package dev.afina.transform.lanes;

import dev.afina.ir.Expr;
import dev.afina.ir.Expr.Binary;
import dev.afina.ir.Expr.BooleanLiteral;
import dev.afina.ir.Operator;
import dev.afina.transform.bounds.IntegerExprs;
import dev.afina.transform.bounds.LinearExpr;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Tidies the comparisons that a guard must make. */
final class Requirements {
  private Requirements() {}

  /** {@code sum >= 0}. */
  private static Optional<LinearExpr> slackOf(Expr test) {
    if (!(test instanceof Binary(Operator operator, Expr left, Expr right, _))
        || test.walk().anyMatch(part -> part.type().isUnsigned())) {
      return Optional.empty();
    }
    return Optional.ofNullable(
        switch (operator) {
          case LESS -> LinearExpr.of(right).minus(LinearExpr.of(IntegerExprs.plus(left, 1)));
          case LESS_EQUAL -> LinearExpr.of(right).minus(LinearExpr.of(left));
          case GREATER -> LinearExpr.of(left).minus(LinearExpr.of(IntegerExprs.plus(right, 1)));
          case GREATER_EQUAL -> LinearExpr.of(left).minus(LinearExpr.of(right));
          default -> null;
        });
  }

  static boolean fails(Expr test) {
    return test.equals(new BooleanLiteral(false))
        || slackOf(test).filter(slack -> slack.value().orElse(0) < 0).isPresent();
  }

  /** Without those that always hold, or that follow from another. */
  static List<Expr> strongest(Collection<Expr> tests) {
    Map<Object, Expr> kept = new LinkedHashMap<>();
    for (Expr test : tests) {
      Optional<LinearExpr> slack = slackOf(test);
      if (slack.isEmpty()) {
        kept.put(test, test);
      } else if (slack.get().value().orElse(-1) < 0) {
        kept.merge(
            slack.get().multiples(),
            test,
            (old, _) ->
                slackOf(old).orElseThrow().constant() <= slack.get().constant() ? old : test);
      }
    }
    kept.remove(new BooleanLiteral(true));
    return List.copyOf(kept.values());
  }
}
