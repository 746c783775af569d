package dev.afina.transform.lanes;

import dev.afina.ir.Expr;
import dev.afina.ir.Expr.Access;
import dev.afina.ir.Node;
import dev.afina.ir.Node.Assign;
import dev.afina.ir.Type;
import dev.afina.ir.Variable;
import dev.afina.transform.Build;
import dev.afina.transform.Rewrite;
import dev.afina.transform.Uses;
import dev.afina.transform.bounds.LinearExpr;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.stream.Collectors;

/**
 * Keeps an element that straight-line code uses twice in a scalar, with one load and one store. A
 * compiler would not, since it cannot tell that the stores between leave the element alone.
 */
final class RegisterPromotion {
  private record Element(Variable array, List<LinearExpr> subscripts) {
    static Element of(Access access) {
      return new Element(access.variable(), ArraySections.keyOf(access.subscripts()));
    }

    boolean isApartFrom(Element other) {
      return equals(other) || LinearExpr.differ(subscripts, other.subscripts);
    }
  }

  private final List<Node> run;
  private final BiFunction<String, Type, Variable> temporary;
  private final Set<Element> promoted = new HashSet<>();
  private final Map<Element, Variable> scalars = new HashMap<>();
  private final List<Node> result = new ArrayList<>();

  private RegisterPromotion(List<Node> run, BiFunction<String, Type, Variable> temporary) {
    this.run = run;
    this.temporary = temporary;
  }

  /** {@code run} must hold no loop, and no two of its arrays may overlap. */
  static List<Node> apply(List<Node> run, BiFunction<String, Type, Variable> temporary) {
    return new RegisterPromotion(run, temporary).promote();
  }

  private List<Node> promote() {
    choose();
    Set<Variable> arrays = promoted.stream().map(Element::array).collect(Collectors.toSet());
    Map<Element, Integer> lastStores = new HashMap<>();
    for (int at = 0; at < run.size(); at++) {
      if (run.get(at) instanceof Assign assign) {
        lastStores.put(Element.of(assign.written()), at);
      }
    }
    for (int at = 0; at < run.size(); at++) {
      if (run.get(at) instanceof Assign assign && promoted.contains(Element.of(assign.written()))) {
        Expr value = Rewrite.accesses(assign.value(), arrays::contains, this::loaded);
        Access scalar =
            assign.update().isPresent()
                ? (Access) loaded(assign.written())
                : Access.of(scalarOf(assign.written()));
        result.add(new Assign(scalar, assign.update(), value, assign.origin()));
        if (lastStores.getOrDefault(Element.of(assign.written()), at) == at) {
          result.add(Build.assign(assign.target(), scalar));
        }
      } else {
        Node changed =
            Rewrite.accesses(List.of(run.get(at)), arrays::contains, this::loaded).getFirst();
        result.add(changed);
      }
    }
    return result;
  }

  private void choose() {
    Set<Variable> changed = Uses.changed(run);
    Set<Variable> left = Uses.hiddenVariables(run);
    for (Node node : Uses.nodes(run).toList()) {
      Uses.accesses(node.children()).forEach(access -> left.add(access.variable()));
    }
    Uses.subexpressions(run)
        .flatMap(Uses::conditionalOperands)
        .flatMap(Uses::reads)
        .forEach(left::add);
    Map<Variable, Map<Element, Long>> counts = new HashMap<>();
    Uses.accesses(run)
        .filter(access -> access.variable().rank() > 0)
        .forEach(access -> {
          counts
              .computeIfAbsent(access.variable(), _ -> new HashMap<>())
              .merge(Element.of(access), 1L, Long::sum);
          if (access.subscripts().stream()
              .anyMatch(subscript -> Uses.mentionsAny(subscript, changed))) {
            left.add(access.variable());
          }
          access.subscripts().stream().flatMap(Uses::reads).forEach(left::add);
        });
    counts.forEach((array, uses) -> {
      if (!left.contains(array)
          && (!changed.contains(array)
              || uses.keySet().stream()
                  .allMatch(one -> uses.keySet().stream().allMatch(one::isApartFrom)))) {
        uses.keySet().stream()
            .filter(element -> uses.getOrDefault(element, 0L) > 1)
            .forEach(promoted::add);
      }
    });
  }

  private Expr loaded(Access access) {
    Element element = Element.of(access);
    if (!promoted.contains(element)) {
      return access;
    }
    if (!scalars.containsKey(element)) {
      result.add(Build.assign(scalarOf(access), access));
    }
    return Access.of(scalarOf(access));
  }

  /** Named after the subscripts that are numbers. */
  private Variable scalarOf(Access access) {
    String numbers =
        access.subscripts().stream()
            .flatMapToLong(subscript -> LinearExpr.constant(subscript).stream())
            .mapToObj(number -> Long.toString(Math.abs(number)))
            .collect(Collectors.joining());
    return scalars.computeIfAbsent(
        Element.of(access),
        _ -> temporary.apply(access.variable().name() + "_" + numbers + "v", access.type()));
  }
}
