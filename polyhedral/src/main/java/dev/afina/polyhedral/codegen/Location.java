package dev.afina.polyhedral.codegen;

import dev.afina.ir.Expr;
import dev.afina.ir.Expr.Access;
import dev.afina.ir.Operator;
import dev.afina.ir.Variable;
import dev.afina.polyhedral.model.Reference;
import dev.afina.polyhedral.term.Term;
import dev.afina.transform.bounds.IntegerExprs;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Where a variable of the nest is kept in a version.
 *
 * @param subscripts for a buffer, in terms of the dimensions of the statements that use it, and for
 *     a work array of each {@link #index} of the element
 * @param lengths empty; or for a flat buffer, how many values each subscript can take
 */
record Location(Variable variable, List<Term> subscripts, List<Term> lengths) {
  Location(Variable variable, List<Term> subscripts) {
    this(variable, subscripts, List.of());
  }

  static Location of(Variable scalar) {
    return new Location(scalar, List.of());
  }

  static String index(int dimension) {
    return "index" + dimension;
  }

  /** The cell that holds what {@code reference} touches. */
  Location of(Reference reference) {
    Map<String, Term> indices = new HashMap<>();
    reference.element().forEach(index -> indices.put(index(indices.size()), index));
    return new Location(
        variable, subscripts.stream().map(term -> term.substitute(indices)).toList(), lengths);
  }

  Access at(Map<String, Term> values, ExprBuilder exprs) {
    List<Expr> written =
        subscripts.stream().map(term -> exprs.write(term.substitute(values))).toList();
    if (lengths.isEmpty()) {
      return new Access(variable, written);
    }
    Expr offset = written.getFirst();
    for (int k = 1; k < written.size(); k++) {
      Expr rows = IntegerExprs.arithmetic(Operator.MULTIPLY, offset, exprs.write(lengths.get(k)));
      offset = IntegerExprs.arithmetic(Operator.ADD, rows, written.get(k));
    }
    return new Access(variable, List.of(offset));
  }
}
