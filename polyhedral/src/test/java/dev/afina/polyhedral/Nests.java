package dev.afina.polyhedral;

import dev.afina.ir.Execution;
import dev.afina.ir.Expr;
import dev.afina.ir.Expr.Access;
import dev.afina.ir.Expr.Binary;
import dev.afina.ir.Expr.IntegerLiteral;
import dev.afina.ir.Nest;
import dev.afina.ir.Node;
import dev.afina.ir.Node.Assign;
import dev.afina.ir.Node.Bound;
import dev.afina.ir.Node.Loop;
import dev.afina.ir.Operator;
import dev.afina.ir.Origin;
import dev.afina.ir.Shape;
import dev.afina.ir.Surroundings;
import dev.afina.ir.Type;
import dev.afina.ir.Variable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.Collectors;

/** Builds small nests, with C's conventions. */
final class Nests {
  static final Access I = integer("i");
  static final Access J = integer("j");
  static final Access K = integer("k");
  static final Access T = integer("t");
  static final Access N = integer("n");
  static final Access M = integer("m");
  static final Access SUM =
      Access.of(Variable.scalar(0, "sum", Type.DOUBLE, Variable.Home.OUTSIDE));

  private Nests() {}

  static Access integer(String name) {
    return Access.of(Variable.scalar(0, name, Type.INT, Variable.Home.OUTSIDE));
  }

  static Access at(String array, Object... subscripts) {
    List<String> spelling = new ArrayList<>(Collections.nCopies(subscripts.length + 1, "]["));
    spelling.set(0, array + "[");
    spelling.set(subscripts.length, "]");
    Shape shape = new Shape(subscripts.length, false, 0);
    return new Access(
        new Variable(
            0, array, Type.DOUBLE, shape, Variable.Home.OUTSIDE, spelling, OptionalLong.empty()),
        Arrays.stream(subscripts).map(Nests::expr).toList());
  }

  static Expr plus(Object left, Object right) {
    return binary(Operator.ADD, left, right);
  }

  static Expr minus(Object left, Object right) {
    return binary(Operator.SUBTRACT, left, right);
  }

  static Expr times(Object left, Object right) {
    return binary(Operator.MULTIPLY, left, right);
  }

  static Expr over(Object left, Object right) {
    return binary(Operator.DIVIDE, left, right);
  }

  private static Expr binary(Operator operator, Object left, Object right) {
    Type type = expr(left).type().isInteger() ? expr(right).type() : Type.DOUBLE;
    return new Binary(operator, expr(left), expr(right), type);
  }

  private static Expr expr(Object value) {
    return value instanceof Integer number ? new IntegerLiteral(number, Type.INT) : (Expr) value;
  }

  static Node set(Access target, Object value) {
    return new Assign(target, Optional.empty(), expr(value), new Origin("nest.c", 7, 1));
  }

  static Node add(Access target, Object value) {
    return set(target, plus(target, value));
  }

  static Loop loop(Access counter, Object first, Object limit, Node... body) {
    return new Loop(
        counter.variable(),
        expr(first),
        Bound.BELOW,
        expr(limit),
        expr(1),
        List.of(body),
        Execution.IN_ORDER,
        new Origin("nest.c", 1, 1));
  }

  static Nest nest(Loop root, Access... liveAfter) {
    return new Nest(
        root,
        List.of(),
        Arrays.stream(liveAfter).map(Access::variable).collect(Collectors.toSet()),
        new Surroundings(Set.of(), true, true, true));
  }

  static Nest product() {
    return nest(
        loop(
            I,
            0,
            N,
            loop(J, 0, M, loop(K, 0, N, add(at("c", I, J), times(at("a", I, K), at("b", K, J)))))));
  }

  static Nest sumOfTwoProducts() {
    Expr terms = plus(times(at("a", I, K), at("b", J, K)), times(at("b", I, K), at("a", J, K)));
    return nest(loop(I, 0, N, loop(J, 0, N, loop(K, 0, M, add(at("c", I, J), terms)))));
  }

  static Nest flatProductIntoScalar() {
    Access c = at("c", plus(times(I, M), J));
    return nest(
        loop(
            I,
            0,
            N,
            loop(
                J,
                0,
                M,
                set(SUM, 0),
                loop(
                    K,
                    0,
                    N,
                    add(SUM, times(at("a", plus(times(I, N), K)), at("b", plus(times(K, M), J))))),
                add(c, SUM))),
        SUM,
        J,
        K);
  }

  static Nest rankUpdate() {
    return nest(
        loop(
            I,
            0,
            N,
            loop(
                J,
                0,
                plus(I, 1),
                loop(K, 0, M, add(at("c", I, J), times(at("a", K, I), at("a", K, J)))))));
  }

  static Nest crout() {
    Node update = set(at("a", I, J), minus(at("a", I, J), times(at("a", I, K), at("a", K, J))));
    return nest(
        loop(
            I,
            0,
            N,
            loop(
                J,
                0,
                I,
                loop(K, 0, J, update),
                set(at("a", I, J), over(at("a", I, J), at("a", J, J)))),
            loop(J, I, N, loop(K, 0, I, update))));
  }

  static Nest elimination() {
    return nest(
        loop(
            K,
            0,
            N,
            loop(
                I,
                plus(K, 1),
                N,
                set(SUM, over(at("a", I, K), at("a", K, K))),
                loop(
                    J,
                    plus(K, 1),
                    N,
                    set(at("a", I, J), minus(at("a", I, J), times(SUM, at("a", K, J))))))));
  }

  static Nest cholesky() {
    return nest(
        loop(
            I,
            0,
            N,
            loop(
                J,
                0,
                I,
                set(SUM, at("a", I, J)),
                loop(K, 0, J, set(SUM, minus(SUM, times(at("a", I, K), at("a", J, K))))),
                set(at("a", I, J), over(SUM, at("a", J, J))))));
  }

  static Nest closure() {
    return nest(
        loop(
            K,
            0,
            N,
            loop(I, 0, N, loop(J, 0, N, add(at("d", I, J), over(at("d", I, K), at("d", K, J)))))));
  }

  static Nest throughWorkArray() {
    Node sum = loop(K, 0, M, add(at("w", J), times(at("a", I, K), at("b", K, J))));
    return nest(
        loop(
            I,
            0,
            N,
            loop(J, 0, M, set(at("w", J), 0), sum),
            loop(J, 0, M, set(at("a", I, J), at("w", J)))));
  }

  static Nest sweepPerRow() {
    return nest(
        loop(
            I,
            0,
            N,
            set(at("w", 0), at("a", I, 0)),
            loop(J, 1, M, set(at("w", J), over(at("a", I, J), at("w", minus(J, 1))))),
            loop(J, 0, M, add(at("c", I, J), at("w", J)))));
  }

  static Nest jacobi() {
    return nest(loop(T, 0, M, sweep("a", "b"), sweep("b", "a")));
  }

  static Nest seidel() {
    return nest(loop(T, 0, M, sweep("a", "a")));
  }

  static Nest heatInABlock() {
    return nest(loop(T, 0, M, blockSweep("a", "b"), blockSweep("b", "a")));
  }

  private static Node blockSweep(String from, String to) {
    Expr around = plus(at(from, minus(I, 1), J, plus(K, 1)), at(from, plus(I, 1), plus(J, 1), K));
    return loop(I, 1, N, loop(J, 1, N, loop(K, 1, N, set(at(to, I, J, K), around))));
  }

  private static Node sweep(String from, String to) {
    Expr around =
        plus(
            plus(at(from, minus(I, 1), J), at(from, plus(I, 1), J)),
            plus(at(from, I, minus(J, 1)), at(from, I, plus(J, 1))));
    return loop(I, 1, minus(N, 1), loop(J, 1, minus(N, 1), set(at(to, I, J), over(around, 4))));
  }
}
