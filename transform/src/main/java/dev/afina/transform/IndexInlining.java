package dev.afina.transform;

import dev.afina.ir.Expr;
import dev.afina.ir.Expr.Call;
import dev.afina.ir.Expr.Cast;
import dev.afina.ir.Node;
import dev.afina.ir.Node.Assign;
import dev.afina.ir.Variable;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/**
 * {@code at = i*n + j; a[at]} becomes {@code a[i*n + j]}, so that the subscript can be analysed.
 */
public final class IndexInlining {
  private static final int LARGEST_INDEX = 200;

  private IndexInlining() {}

  /**
   * Inlines each integer temporary that is assigned once, from counters and invariant values.
   *
   * @param changing the variables other than counters whose values the nest may change
   */
  public static List<Node> apply(
      List<Node> roots, List<Temporary> temporaries, Set<Variable> changing) {
    Set<Variable> copies =
        temporaries.stream().map(Temporary::variable).collect(Collectors.toSet());
    Predicate<Variable> settled =
        variable -> !changing.contains(variable) && !copies.contains(variable);
    List<Node> nest = roots;
    // In the order of the text, since one index is often built from an earlier one.
    for (Variable variable : Uses.changed(nest)) {
      if (!copies.contains(variable) || !variable.type().isInteger()) {
        continue;
      }
      List<Assign> definitions =
          Uses.assignments(nest)
              .filter(assign -> assign.written().variable().equals(variable))
              .toList();
      if (definitions.size() == 1
          && isIndex(definitions.getFirst(), settled)
          && !Uses.isHidden(variable, nest)) {
        nest = inline(nest, definitions.getFirst());
      }
    }
    return nest;
  }

  private static boolean isIndex(Assign definition, Predicate<Variable> settled) {
    Expr value = definition.value();
    return definition.target().type().isInteger()
        && value.type().isInteger()
        && definition.update().isEmpty()
        && value.walk().limit(LARGEST_INDEX).count() < LARGEST_INDEX
        && value.walk().noneMatch(Call.class::isInstance)
        && Uses.reads(value).allMatch(settled);
  }

  private static List<Node> inline(List<Node> nest, Assign definition) {
    Variable variable = definition.written().variable();
    Expr value = definition.value();
    List<Node> without = Rewrite.without(definition, nest);
    return Rewrite.replace(
        without,
        variable,
        value.type().sameValuesAs(variable.type()) ? value : new Cast(value, variable.type()));
  }
}
