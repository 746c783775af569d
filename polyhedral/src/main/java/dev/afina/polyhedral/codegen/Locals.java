package dev.afina.polyhedral.codegen;

import dev.afina.ir.Expr;
import dev.afina.ir.Node;
import dev.afina.ir.Node.Assign;
import dev.afina.ir.Node.Declare;
import dev.afina.ir.Node.Loop;
import dev.afina.ir.Origin;
import dev.afina.ir.Shape;
import dev.afina.ir.Type;
import dev.afina.ir.Variable;
import dev.afina.polyhedral.model.ExitValue;
import dev.afina.polyhedral.model.Model;
import dev.afina.polyhedral.model.SourceLoop;
import dev.afina.polyhedral.model.Statement;
import dev.afina.polyhedral.schedule.Axis;
import dev.afina.polyhedral.schedule.Schedule;
import dev.afina.polyhedral.term.Affine;
import dev.afina.transform.Build;
import dev.afina.transform.Rewrite;
import dev.afina.transform.Temporary;
import dev.afina.transform.Uses;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Chooses the variables of a version: the author's own where that is safe, and new ones elsewhere.
 *
 * <p>While code is being written, the author's variable is declared like a new one, so that the
 * loop around it can list it as private. {@link #finish} removes those declarations.
 */
final class Locals {
  private final CodeBuilder builder;
  private final Model model;
  private final ExpansionBuffers buffers;

  /** Live counters that may be used, since they get their value at the end in any case. */
  private final Set<Variable> alwaysRestored = new HashSet<>();

  Locals(CodeBuilder builder, ExpansionBuffers buffers) {
    this.builder = builder;
    this.buffers = buffers;
    model = builder.model();
    model.exits().stream()
        .filter(
            exit -> model.context().isSubsetOf(exit.values().projectOut(List.of(ExitValue.VALUE))))
        .forEach(exit -> alwaysRestored.add(exit.counter()));
  }

  /** The counter of a loop along {@code axis} that takes one value at a time. */
  Variable pointCounter(Axis axis, CodegenState state) {
    SourceLoop sourceLoop = axis.sourceLoop(state.statements());
    if (axis.isSkewed(state.statements())) {
      return counter(axis, "skew", state);
    }
    if (!sourceLoop.value().equals(Affine.of(sourceLoop.dimension()))) {
      return counter(axis, "step", state);
    }
    Variable own = sourceLoop.counter();
    Type type = builder.exprs().counterType();
    return own.type().sameValuesAs(type)
        ? loopCounter(own, state)
        : builder.names().counter(own, "", type, state.inUse());
  }

  Variable counter(Axis axis, String suffix, CodegenState state) {
    return builder
        .names()
        .counter(
            axis.sourceLoop(state.statements()).counter(),
            suffix,
            builder.exprs().counterType(),
            state.inUse());
  }

  private Variable loopCounter(Variable own, CodegenState state) {
    return isSpare(own, state) ? own : builder.names().counter(own, "", own.type(), state.inUse());
  }

  private boolean isSpare(Variable own, CodegenState state) {
    return own.home() == Variable.Home.OUTSIDE
        && !state.inUse().contains(own)
        && !model.storages().containsKey(own)
        && (!model.nest().liveAfter().contains(own) || alwaysRestored.contains(own));
  }

  /** Finds room for what lives within one instance of the statements at {@code state}. */
  CodegenState forInstances(CodegenState state, List<Node> declarations) {
    List<Node> body = Statement.bodies(state.statements());
    CodegenState placed = state;
    for (Temporary temporary :
        Stream.concat(model.inner().stream(), model.expanded().stream()).toList()) {
      if (!placed.locations().containsKey(temporary.variable())
          && Uses.mentions(body, temporary.variable())) {
        placed = inScalar(temporary, placed, declarations);
      }
    }
    for (Variable counter : Uses.counters(body)) {
      placed = placed.keeping(counter, Location.of(loopCounter(counter, placed)));
    }
    return placed;
  }

  /** Finds room for all the copies of {@code temporary} that the instances at {@code state} use. */
  CodegenState forCopies(
      Temporary temporary, Schedule schedule, CodegenState state, List<Node> declarations) {
    return buffers
        .buffer(temporary, schedule, state, declarations)
        .map(location -> state.keeping(temporary.variable(), location))
        .orElseGet(() -> inScalar(temporary, state, declarations));
  }

  private CodegenState inScalar(Temporary temporary, CodegenState state, List<Node> declarations) {
    Variable own = temporary.original();
    Variable scalar =
        isSpare(own, state)
            ? own
            : builder
                .names()
                .variable(
                    own, own.home() == Variable.Home.NEST ? "" : "local", own.type(), Shape.SCALAR);
    declarations.add(Build.declare(scalar));
    return state.keeping(temporary.variable(), Location.of(scalar));
  }

  /** The author's variables of which each iteration of a loop with this body needs its own. */
  static List<Variable> privates(List<Node> body) {
    return Uses.nodes(body)
        .flatMap(node ->
            switch (node) {
              case Loop loop -> Stream.of(loop.counter());
              case Declare declare -> Stream.of(declare.variable());
              default -> Stream.empty();
            })
        .filter(variable -> variable.home() != Variable.Home.NEST)
        .distinct()
        .toList();
  }

  static List<Node> finish(List<Node> body) {
    return Rewrite.lists(
        body,
        nodes ->
            IntStream.range(0, nodes.size())
                .boxed()
                .flatMap(k ->
                    nodes.get(k) instanceof Declare declare
                        ? finish(declare, nodes.subList(k + 1, nodes.size()))
                        : Stream.of(nodes.get(k)))
                .toList());
  }

  /** Initializes a scalar that is first set under generated guards, or a compiler would warn. */
  private static Stream<Node> finish(Declare declare, List<Node> scope) {
    Variable variable = declare.variable();
    boolean inDoubt =
        variable.rank() == 0
            && declare.initial().isEmpty()
            && scope.stream()
                .filter(node -> Uses.mentions(List.of(node), variable))
                .findFirst()
                .filter(
                    first -> !(first instanceof Assign) && first.origin().equals(Origin.GENERATED))
                .isPresent();
    Expr zero = Build.zero(variable.type());
    if (variable.home() == Variable.Home.NEST) {
      return Stream.of(inDoubt ? Build.declare(variable, zero) : declare);
    }
    return inDoubt ? Stream.of(Build.assign(variable, zero)) : Stream.empty();
  }
}
