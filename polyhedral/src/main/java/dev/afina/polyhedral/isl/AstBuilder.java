package dev.afina.polyhedral.isl;

import dev.afina.polyhedral.term.Affine;
import dev.afina.polyhedral.term.Operation;
import dev.afina.polyhedral.term.Operation.Kind;
import dev.afina.polyhedral.term.Range;
import dev.afina.polyhedral.term.Term;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Asks isl's code generator for the loop, condition or value that a set stands for. */
final class AstBuilder {
  private enum NodeType {
    NONE,
    FOR,
    IF,
    BLOCK,
    MARK,
    USER
  }

  private enum ExprType {
    OPERATION,
    NAME,
    INTEGER
  }

  /** The start of {@code enum isl_ast_expr_op_type}. */
  private enum OperationType {
    AND,
    AND_THEN,
    OR,
    OR_ELSE,
    MAX,
    MIN,
    MINUS,
    ADD,
    SUBTRACT,
    MULTIPLY,
    EXACT_QUOTIENT,
    FLOOR_QUOTIENT,
    POSITIVE_QUOTIENT,
    POSITIVE_REMAINDER,
    ZERO_TEST_REMAINDER,
    CONDITIONAL,
    SELECT,
    EQUAL,
    AT_MOST,
    BELOW,
    AT_LEAST,
    ABOVE
  }

  private final Isl isl;
  private final IntegerSet context;
  private final IntegerSet set;

  AstBuilder(Isl isl, IntegerSet context, IntegerSet set) {
    this.isl = isl;
    this.context = context;
    this.set = set;
  }

  Term condition() {
    Handle simplified = isl.give("set", "isl_set_gist", set.handle.copy(), context.handle.copy());
    Handle known = alignedContext(simplified);
    Handle aligned = align(simplified, known);
    Term test =
        term(isl.give("ast_expr", "isl_ast_build_expr_from_set", build(known), aligned.copy()));
    // isl writes truth values as numbers.
    if (test instanceof Affine) {
      return test.equals(Affine.ZERO) ? Operation.FALSE : Operation.TRUE;
    }
    return test;
  }

  /** The least or the greatest value of {@code name}, as isl's {@code function} finds it. */
  Term extreme(String name, String function) {
    Handle values = set.over(List.of(name));
    Handle known = alignedContext(values);
    Handle value = isl.give("pw_aff", function, align(values, known).copy(), 0);
    return term(isl.give("ast_expr", "isl_ast_build_expr_from_pw_aff", build(known), value.copy()));
  }

  /** Empty if the set, which is convex, has no point in the context. */
  Optional<Range> loopOver(String name) {
    Handle values = isl.give("set", "isl_set_set_tuple_name", set.over(List.of(name)).copy(), "S");
    Handle identity = isl.give("map", "isl_set_identity", values.copy());
    Handle order = isl.give("map", "isl_map_reset_tuple_id", identity.copy(), Isl.OUTPUT);
    Handle schedule = isl.give("union_map", "isl_union_map_from_map", order.copy());
    Handle build = build(alignedContext(values));
    return range(
        isl.give("ast_node", "isl_ast_build_node_from_schedule_map", build, schedule.copy()));
  }

  private Handle alignedContext(Handle other) {
    return align(context.handle, other);
  }

  private Handle align(Handle aligned, Handle model) {
    Handle space = isl.give("space", "isl_set_get_space", model);
    return isl.give("set", "isl_set_align_params", aligned.copy(), space.copy());
  }

  private Handle build(Handle known) {
    return isl.give("ast_build", "isl_ast_build_from_context", known.copy());
  }

  private Optional<Range> range(Handle node) {
    return switch (NodeType.values()[isl.integer("isl_ast_node_get_type", node)]) {
      case FOR -> {
        Handle test = part(node, "for_get_cond");
        Term limit = term(argument(test, 1));
        Term high = operationType(test) == OperationType.BELOW ? limit.plus(-1) : limit;
        yield Optional.of(new Range(Operation.TRUE, term(part(node, "for_get_init")), high));
      }
      case IF -> {
        Optional<Range> then = range(isl.give("ast_node", "isl_ast_node_if_get_then", node));
        if (isl.test("isl_ast_node_if_has_else", node)) {
          Optional<Range> other = range(isl.give("ast_node", "isl_ast_node_if_get_else", node));
          yield Stream.concat(then.stream(), other.stream()).reduce(Range::span);
        }
        Term guard = term(part(node, "if_get_cond"));
        yield then.map(inner -> new Range(guard.and(inner.guard()), inner.low(), inner.high()));
      }
      case BLOCK -> {
        Handle list = isl.give("ast_node_list", "isl_ast_node_block_get_children", node);
        yield IntStream.range(0, isl.integer("isl_ast_node_list_size", list))
            .mapToObj(k -> range(isl.give("ast_node", "isl_ast_node_list_get_at", list, k)))
            .flatMap(Optional::stream)
            .reduce(Range::span);
      }
      case USER -> {
        Term only = term(argument(part(node, "user_get_expr"), 1));
        yield Optional.of(new Range(Operation.TRUE, only, only));
      }
      case NONE, MARK -> throw new IllegalStateException("no marks were set");
    };
  }

  private Handle part(Handle node, String getter) {
    return isl.give("ast_expr", "isl_ast_node_" + getter, node);
  }

  private Handle argument(Handle expr, int position) {
    return isl.give("ast_expr", "isl_ast_expr_get_op_arg", expr, position);
  }

  private OperationType operationType(Handle expr) {
    return OperationType.values()[isl.integer("isl_ast_expr_get_op_type", expr)];
  }

  private Term term(Handle expr) {
    return switch (ExprType.values()[isl.integer("isl_ast_expr_get_type", expr)]) {
      case NAME ->
          Affine.of(isl.text("isl_id_get_name", isl.give("id", "isl_ast_expr_get_id", expr)));
      case INTEGER -> Affine.of(isl.value("isl_ast_expr_get_val", expr).orElseThrow());
      case OPERATION ->
          operation(
              operationType(expr),
              IntStream.range(0, isl.integer("isl_ast_expr_get_op_n_arg", expr))
                  .mapToObj(k -> term(argument(expr, k)))
                  .toList());
    };
  }

  private static Term operation(OperationType type, List<Term> operands) {
    Term left = operands.getFirst();
    Term right = operands.getLast();
    return switch (type) {
      case AND, AND_THEN -> Term.all(operands);
      case OR, OR_ELSE -> Term.any(operands);
      case MAX -> Operation.of(Kind.MAX, operands);
      case MIN -> Operation.of(Kind.MIN, operands);
      case MINUS -> left.times(-1);
      case ADD -> left.plus(right);
      case SUBTRACT -> left.minus(right);
      case MULTIPLY ->
          left instanceof Affine factor && factor.isConstant()
              ? right.times(factor.constant())
              : Operation.of(Kind.MULTIPLY, operands);
      case FLOOR_QUOTIENT -> Operation.of(Kind.FLOOR_DIVIDE, operands);
      case EXACT_QUOTIENT, POSITIVE_QUOTIENT -> Operation.of(Kind.DIVIDE, operands);
      case POSITIVE_REMAINDER, ZERO_TEST_REMAINDER -> Operation.of(Kind.REMAINDER, operands);
      case CONDITIONAL, SELECT -> Operation.of(Kind.SELECT, operands);
      case EQUAL -> left.equalTo(right);
      case AT_MOST -> left.atMost(right);
      case BELOW -> left.below(right);
      case AT_LEAST -> right.atMost(left);
      case ABOVE -> right.below(left);
    };
  }
}
