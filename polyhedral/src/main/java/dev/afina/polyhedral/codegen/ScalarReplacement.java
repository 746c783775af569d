package dev.afina.polyhedral.codegen;

import dev.afina.ir.Expr;
import dev.afina.ir.Expr.Access;
import dev.afina.ir.Expr.Binary;
import dev.afina.ir.Expr.Call;
import dev.afina.ir.Expr.Literal;
import dev.afina.ir.Expr.Macro;
import dev.afina.ir.Expr.Parenthesized;
import dev.afina.ir.Expr.Unary;
import dev.afina.ir.Node;
import dev.afina.ir.Node.Assign;
import dev.afina.ir.Node.Declare;
import dev.afina.ir.Type;
import dev.afina.ir.Variable;
import dev.afina.polyhedral.isl.IntegerSet;
import dev.afina.polyhedral.term.Affine;
import dev.afina.transform.Build;
import dev.afina.transform.Rewrite;
import dev.afina.transform.Uses;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Keeps a kernel's elements in scalars. One that is the same throughout the loop is loaded before
 * it and stored after it. One that an iteration uses several times is loaded and stored once in
 * each.
 */
final class ScalarReplacement {
  private static final String OTHER_ITERATION = "other";

  private final CodeBuilder builder;
  private final String counter;
  private final IntegerSet running;
  private final List<KernelElement> elements;
  private final List<Node> kernel;

  private final Map<Expr, Variable> scalars = new HashMap<>();
  private final Set<Expr> operands = new HashSet<>();
  private final List<Node> before = new ArrayList<>();
  private final List<Node> after = new ArrayList<>();
  private final List<Node> body = new ArrayList<>();

  /** {@code running} holds for the values of {@code counter}, of which there is at least one. */
  ScalarReplacement(
      List<StatementInstance> instances, String counter, IntegerSet running, CodeBuilder builder) {
    this.builder = builder;
    this.counter = counter;
    this.running = running;
    elements = KernelElement.of(instances);
    kernel = instances.stream().flatMap(instance -> instance.nodes().stream()).toList();

    Set<Expr> hidden = hiddenAccesses();
    List<Node> loads = new ArrayList<>();
    List<Node> stores = new ArrayList<>();
    for (KernelElement element : elements) {
      List<Expr> spellings =
          element.uses().stream().map(use -> Rewrite.plain(use.access())).toList();
      if (!element.fitsInRegister() || !Collections.disjoint(spellings, hidden)) {
        continue;
      }
      if (!element.movesWith(counter) && isAlone(element, Affine.of(OTHER_ITERATION))) {
        if (element.isWritten()) {
          keep(element, spellings, before, after);
        } else {
          operands.addAll(spellings);
        }
      } else if (isRepeated(element) && isAlone(element, Affine.of(counter))) {
        keep(element, spellings, loads, stores);
      }
    }
    for (Node node : kernel) {
      List<Node> replaced =
          Rewrite.expressions(List.of(node), expr -> replace(expr, node instanceof Assign));
      // Each load goes just before its first use, which keeps register pressure low.
      List<Node> needed =
          loads.stream()
              .filter(load -> Uses.mentions(replaced, ((Declare) load).variable()))
              .toList();
      loads.removeAll(needed);
      body.addAll(needed);
      body.addAll(replaced);
    }
    body.addAll(loads);
    body.addAll(stores);
  }

  List<Node> before() {
    return before;
  }

  List<Node> body() {
    return body;
  }

  List<Node> after() {
    return after;
  }

  /**
   * Whether a scalar pays: there are more accesses than an update's read and write, or a write
   * would need a mask.
   */
  private static boolean isRepeated(KernelElement element) {
    long writes = element.uses().stream().filter(use -> use.reference().write()).count();
    return writes > 1
        || element.uses().stream().anyMatch(use -> use.reference().write() && !use.always())
        || element.uses().size() - writes > 1
        || (writes == 1 && !element.uses().getLast().reference().write());
  }

  /** Whether {@code element} conflicts with no other element that {@code iteration} accesses. */
  private boolean isAlone(KernelElement element, Affine iteration) {
    IntegerSet both =
        iteration.equals(Affine.of(counter))
            ? running
            : running.and(running.renamed(List.of(counter), _ -> OTHER_ITERATION));
    return elements.stream()
        .filter(other -> !other.equals(element) && (element.isWritten() || other.isWritten()))
        .filter(other ->
            builder.model().conflicts().mayShareStorage(element.variable(), other.variable()))
        .noneMatch(other -> both.intersects(element.coincides(other, Map.of(counter, iteration))));
  }

  private Set<Expr> hiddenAccesses() {
    return Uses.subexpressions(kernel)
        .flatMap(expr ->
            expr instanceof Macro macro
                ? Uses.hidden(macro).filter(access -> !access.equals(macro.bare()))
                : Stream.empty())
        .map(Rewrite::plain)
        .collect(Collectors.toSet());
  }

  private void keep(
      KernelElement element, List<Expr> spellings, List<Node> loads, List<Node> stores) {
    Expr spelled = spelled(element.access());
    Variable scalar = builder.names().numbered(element.variable(), spelled.type());
    spellings.forEach(spelling -> scalars.put(spelling, scalar));
    // A compiler cannot tell that the loop runs, and would warn of a scalar that only the loop
    // sets.
    loads.add(
        new Declare(
            scalar,
            List.of(),
            Optional.of(spelled).filter(_ -> element.needsLoad() || !element.movesWith(counter))));
    if (element.isWritten()) {
      stores.add(Build.assign(spelled, Access.of(scalar)));
    }
  }

  /**
   * The outermost expression of the kernel that is just {@code access}: the author's macro, if any.
   */
  private Expr spelled(Access access) {
    Expr plain = Rewrite.plain(access);
    return Uses.expressions(kernel)
        .flatMap(ScalarReplacement::printedParts)
        .filter(expr -> !(expr instanceof Parenthesized) && Rewrite.plain(expr).equals(plain))
        .findFirst()
        .orElse(access);
  }

  private static Stream<Expr> printedParts(Expr expr) {
    List<Expr> parts = expr instanceof Macro macro ? macro.arguments() : expr.operands();
    return Stream.concat(Stream.of(expr), parts.stream().flatMap(ScalarReplacement::printedParts));
  }

  /**
   * Puts the scalars into {@code expr}.
   *
   * @param certain whether it is always evaluated, so that its arithmetic may move out of the loop
   */
  private Expr replace(Expr expr, boolean certain) {
    Expr plain = Rewrite.plain(expr);
    if (!scalars.containsKey(plain)
        && (operands.contains(plain) || (certain && isInvariantArithmetic(expr)))) {
      Variable base =
          Uses.accesses(plain).filter(operands::contains).findFirst().orElseThrow().variable();
      Variable scalar = builder.names().numbered(base, expr.type());
      scalars.put(plain, scalar);
      before.add(Build.declare(scalar, expr instanceof Parenthesized(Expr inner) ? inner : expr));
    }
    Variable scalar = scalars.get(plain);
    if (scalar != null) {
      return Access.of(scalar);
    }
    boolean evaluatesAll =
        expr instanceof Parenthesized
            || expr instanceof Unary
            || expr instanceof Call
            || (expr instanceof Binary && expr.type().kind() != Type.Kind.BOOLEAN);
    return expr.map(operand -> replace(operand, certain && evaluatesAll));
  }

  /**
   * Whether {@code expr} can move out of the loop. All its parts must have one type, so that the
   * scalar's type is right in every build.
   */
  private boolean isInvariantArithmetic(Expr expr) {
    return !expr.type().isInteger()
        && isInvariant(expr, expr.type())
        && Uses.accesses(Rewrite.plain(expr)).anyMatch(operands::contains);
  }

  private boolean isInvariant(Expr expr, Type type) {
    return expr.type().equals(type)
        && switch (expr) {
          case Literal _ -> true;
          case Binary _, Unary _, Parenthesized _ ->
              expr.operands().stream().allMatch(operand -> isInvariant(operand, type));
          default ->
              operands.contains(Rewrite.plain(expr))
                  || (expr instanceof Access access
                      && access.variable().rank() == 0
                      && !builder.model().conflicts().mayWrite(kernel, access.variable()));
        };
  }
}
