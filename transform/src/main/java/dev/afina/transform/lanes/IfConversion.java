package dev.afina.transform.lanes;

import dev.afina.ir.Expr;
import dev.afina.ir.Expr.Access;
import dev.afina.ir.Expr.Binary;
import dev.afina.ir.Node;
import dev.afina.ir.Node.Assign;
import dev.afina.ir.Node.Break;
import dev.afina.ir.Node.If;
import dev.afina.ir.Type;
import dev.afina.ir.Variable;
import dev.afina.transform.Build;
import dev.afina.transform.Flow;
import dev.afina.transform.FreshVariables;
import dev.afina.transform.Rewrite;
import dev.afina.transform.Uses;
import dev.afina.transform.bounds.IntegerExprs;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Runs a branch in all lanes, and keeps the results of those that take it. The other lanes get the
 * operands of the first active one. So nothing is read or computed that the original would not, and
 * no exception is raised anew.
 */
final class IfConversion {
  private final LaneSinking sinking;
  private final FreshVariables fresh;
  private final Mask mask;
  private final Set<Variable> varying;

  /** The copy of each value that the branch reads, and of each that it writes. */
  private final Map<Access, Variable> inputs = new LinkedHashMap<>();

  private final Map<Access, Variable> outputs = new LinkedHashMap<>();

  IfConversion(LaneSinking sinking, FreshVariables fresh, Mask mask, Set<Variable> varying) {
    this.sinking = sinking;
    this.fresh = fresh;
    this.mask = mask;
    this.varying = varying;
  }

  /** Empty unless {@code body} is straight-line code whose addresses are known before it. */
  Optional<List<Node>> of(List<Node> body) {
    if (!isStraight(body)) {
      return Optional.empty();
    }
    List<Node> computing = new ArrayList<>();
    for (Variable scalar : Uses.changed(body)) {
      if (scalar.rank() == 0
          && (Flow.readFirst(body, scalar) || !Flow.alwaysAssigns(body, scalar))) {
        computing.add(Build.assign(output(Access.of(scalar)), Access.of(input(Access.of(scalar)))));
      }
    }
    body.forEach(node -> computing.add(onCopies(node)));

    List<Node> keeping = new ArrayList<>();
    outputs.forEach((place, copy) -> keeping.add(Build.assign(place, Access.of(copy))));
    keeping.removeIf(store -> isUnusedAfter(((Assign) store).written().variable(), body));
    return Optional.of(
        Stream.of(
                blending(),
                sinking.vectorLoops(computing),
                sinking.vectorLoop(Build.when(mask.isActive(), keeping)))
            .flatMap(List::stream)
            .toList());
  }

  private boolean isUnusedAfter(Variable variable, List<Node> body) {
    return variable.rank() == 0
        && !Flow.readFirst(body, variable)
        && sinking.isOnlyIn(variable, body);
  }

  private boolean isStraight(List<Node> body) {
    Set<Variable> changed = Uses.changed(body);
    List<Access> elements =
        Uses.accesses(body)
            .filter(access -> access.variable().rank() > 0)
            .map(IfConversion::plain)
            .distinct()
            .toList();
    return body.stream().allMatch(node -> node instanceof Assign || LaneSinking.isSelect(node))
        && Collections.disjoint(Uses.hiddenVariables(body), varying)
        && Uses.subexpressions(body)
            .flatMap(Uses::conditionalOperands)
            .flatMap(Uses::reads)
            .allMatch(read -> read.rank() == 0)
        && elements.stream()
            .flatMap(element -> element.subscripts().stream())
            .noneMatch(subscript -> Uses.mentionsAny(subscript, changed))
        // Two spellings could be one element.
        && changed.stream()
            .allMatch(array ->
                elements.stream().filter(element -> element.variable().equals(array)).count() <= 1);
  }

  private static Access plain(Access access) {
    return (Access) Rewrite.plain(access);
  }

  private Node onCopies(Node node) {
    if (node instanceof If guard) {
      return guard
          .withCondition(onCopies(guard.condition()))
          .mapBranches(branch -> branch.stream().map(this::onCopies).toList());
    }
    Assign assign = (Assign) node;
    Expr value = onCopies(assign.value());
    if (assign.update().isPresent()) {
      Expr old = onCopies(assign.written());
      Type type =
          old.type().isInteger() && value.type().isInteger()
              ? IntegerExprs.common(old.type(), value.type())
              : wider(old.type(), value.type());
      value = new Binary(assign.update().get(), old, value, type);
    }
    return new Assign(
        Access.of(output(assign.written())), Optional.empty(), value, assign.origin());
  }

  private static Type wider(Type one, Type other) {
    return !one.rounds() || (other.rounds() && other.bits() > one.bits()) ? other : one;
  }

  private Expr onCopies(Expr expr) {
    if (!(expr instanceof Access access)) {
      return expr.map(this::onCopies);
    }
    Variable written = outputs.get(plain(access));
    return written != null
        ? Access.of(written)
        : Uses.mentionsAny(access, varying) ? Access.of(input(access)) : access;
  }

  private Variable input(Access access) {
    return inputs.computeIfAbsent(
        plain(access), _ -> sinking.temporary(access.variable().name() + "_in", access.type()));
  }

  private Variable output(Access access) {
    return outputs.computeIfAbsent(
        plain(access), _ -> sinking.temporary(access.variable().name() + "_out", access.type()));
  }

  /**
   * Fills the inputs. Those at irregular addresses get a loop of their own, which is no vector
   * loop.
   */
  private List<Node> blending() {
    Strip strip = mask.strip();
    Variable first = fresh.scalar("first_lane", strip.lane().type());
    List<Node> result = new ArrayList<>(List.of(Build.declare(first, IntegerExprs.number(0))));
    result.addAll(
        sinking.scalarLoop(
            Build.when(
                mask.isActive(),
                List.of(Build.assign(first, Access.of(strip.lane())), new Break()))));
    List<Node> samples = new ArrayList<>();
    List<Node> regular = new ArrayList<>();
    List<Node> irregular = new ArrayList<>();
    inputs.forEach((place, copy) -> {
      Variable sample = fresh.scalar(place.variable().name() + "_first", place.type());
      result.add(Build.declare(sample));
      samples.add(Build.assign(sample, place));
      Optional<Node> chosen =
          sinking.choiceOf(place).map(choice -> choice.loads(Map.of(place, copy)));
      (chosen.isPresent() || place.subscripts().stream().allMatch(sinking::isRegular)
              ? regular
              : irregular)
          .addAll(
              Build.either(
                  mask.isActive(),
                  List.of(chosen.orElse(Build.assign(copy, place))),
                  List.of(Build.assign(copy, Access.of(sample)))));
    });
    result.addAll(new LaneScope(Access.of(first), samples).asNodes());
    result.addAll(sinking.vectorLoop(regular));
    result.addAll(irregular.isEmpty() ? List.of() : sinking.scalarLoop(irregular));
    return inputs.isEmpty() ? List.of() : result;
  }
}
