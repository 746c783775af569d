package dev.afina.refactor;

import dev.afina.ir.Expr;
import dev.afina.ir.Expr.Access;
import dev.afina.ir.Expr.Binary;
import dev.afina.ir.Expr.Call;
import dev.afina.ir.Expr.Parenthesized;
import dev.afina.ir.Node;
import dev.afina.ir.Node.Assign;
import dev.afina.ir.Node.Block;
import dev.afina.ir.Node.Declare;
import dev.afina.ir.Node.If;
import dev.afina.ir.Node.Loop;
import dev.afina.ir.Shape;
import dev.afina.ir.Type;
import dev.afina.ir.Variable;
import dev.afina.ir.Variable.Home;
import dev.afina.transform.Build;
import dev.afina.transform.Flow;
import dev.afina.transform.Lists;
import dev.afina.transform.Rewrite;
import dev.afina.transform.Uses;
import dev.afina.transform.bounds.LoopRange;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;

/** Takes out of a loop's body the statements and expressions that do not change with it. */
final class InvariantMotion {
  private final Analysis analysis;
  private final Set<Variable> changing;
  private final List<Node> preheader = new ArrayList<>();
  private final Map<Value, Variable> computed = new HashMap<>();
  private int count;

  /** An expression, and the inner loops that must be entered for it to be evaluated. */
  private record Value(Expr expr, List<Loop> inside) {}

  InvariantMotion(Analysis analysis) {
    this.analysis = analysis;
    changing = analysis.aliasing().changing(analysis.nest().nodes());
  }

  List<Node> preheader() {
    return preheader;
  }

  int count() {
    return count;
  }

  /** What is left of the loop's {@code body}. */
  List<Node> extractFrom(List<Node> body) {
    return extractFrom(body, List.of(), true);
  }

  private List<Node> extractFrom(List<Node> body, List<Loop> inside, boolean outermost) {
    List<Node> left = new ArrayList<>();
    boolean executed = true;
    for (Node node : body) {
      if (executed && outermost && movesWhole(node)) {
        preheader.add(node);
        changing.removeAll(Uses.modified(List.of(node)));
        count++;
      } else {
        left.add(executed ? extractFrom(node, inside) : node);
      }
      executed &= !MustExecute.mayStop(node);
    }
    return left;
  }

  private boolean movesWhole(Node node) {
    Loop root = analysis.root();
    boolean setsOneScalar =
        switch (node) {
          case Assign assign ->
              assign.update().isEmpty()
                  && assign.written().subscripts().isEmpty()
                  && assign.written().variable().home() != Home.NEST
                  && isInvariant(assign.value());
          case Declare declare ->
              declare.initial().filter(this::isInvariant).isPresent()
                  && !Uses.hasNameClash(declare.variable(), List.of(root));
          default -> false;
        };
    // A directive may give each thread a copy of the scalar, without its value.
    if (!setsOneScalar || (node instanceof Assign && Directives.claimIndependence(root))) {
      return false;
    }
    Variable scalar = Uses.modified(List.of(node)).iterator().next();
    long writers = Uses.nodes(root.body()).filter(other -> writesItself(other, scalar)).count();
    return writers == 1
        && !analysis.aliasing().isAliased(scalar)
        && !Flow.readFirst(root.body(), scalar);
  }

  private static boolean writesItself(Node node, Variable scalar) {
    return node instanceof Loop loop
        ? loop.counter().equals(scalar)
        : node.children().isEmpty() && Uses.modified(List.of(node)).contains(scalar);
  }

  private Node extractFrom(Node node, List<Loop> inside) {
    UnaryOperator<Expr> extract = expr -> extractFrom(expr, inside);
    return switch (node) {
      case Assign assign ->
          new Assign(
              MustExecute.mapOperands(
                  assign.target(), assign.target() instanceof Access ? extract : same -> same),
              assign.update(),
              extract.apply(assign.value()),
              assign.origin());
      case Declare _ -> Rewrite.expressions(node, extract);
      case If guard -> guard.withCondition(extract.apply(guard.condition()));
      case Block block -> new Block(extractFrom(block.body(), inside, false), block.origin());
      case Loop loop
          when analysis.isCounted(loop)
              && loop.expressions().stream().allMatch(this::isInvariant) ->
          loop.withBody(
              extractFrom(loop.body(), Lists.append(inside, loop.withBody(List.of())), false));
      default -> node;
    };
  }

  private Expr extractFrom(Expr expr, List<Loop> inside) {
    if (!isInvariant(expr) || !isWorthAName(expr)) {
      return MustExecute.mapOperands(expr, operand -> extractFrom(operand, inside));
    }
    Expr plain = Rewrite.plain(expr);
    Variable known = computed.get(new Value(plain, List.of()));
    return Access.of(
        known != null
            ? known
            : computed.computeIfAbsent(new Value(plain, inside), _ -> compute(expr, inside)));
  }

  private Variable compute(Expr expr, List<Loop> inside) {
    Variable base = Uses.accesses(expr).findFirst().orElseThrow().variable();
    Variable variable = analysis.names().variable(base, "fixed", expr.type(), Shape.SCALAR);
    Expr value = expr instanceof Parenthesized parenthesized ? parenthesized.inner() : expr;
    List<Node> assignment = List.of(Build.assign(variable, value));
    List<Node> guarded = assignment;
    for (Loop loop : inside.reversed()) {
      guarded = new LoopRange(loop).whenEntered(guarded, false);
    }
    if (guarded.equals(assignment)) {
      preheader.add(Build.declare(variable, value));
    } else {
      // Compilers cannot see that it is read only where it was set.
      preheader.add(Build.declare(variable, Build.zero(expr.type())));
      preheader.addAll(guarded);
    }
    count++;
    return variable;
  }

  private boolean isInvariant(Expr expr) {
    return !Uses.mentionsAny(expr, changing);
  }

  /** Constants and sums of integers cost nothing in the loop. */
  private static boolean isWorthAName(Expr expr) {
    return !Uses.isConstant(expr)
        && expr.walk()
            .anyMatch(part ->
                switch (part) {
                  case Access access -> !access.subscripts().isEmpty();
                  case Call _ -> true;
                  case Binary binary ->
                      switch (binary.operator()) {
                        case ADD, SUBTRACT -> !binary.type().isInteger();
                        default -> binary.type().kind() != Type.Kind.BOOLEAN;
                      };
                  default -> false;
                });
  }
}
