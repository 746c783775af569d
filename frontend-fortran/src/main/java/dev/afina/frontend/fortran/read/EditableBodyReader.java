package dev.afina.frontend.fortran.read;

import dev.afina.frontend.fortran.flow.DoLoop;
import dev.afina.frontend.fortran.flow.FlowAnalysis;
import dev.afina.frontend.fortran.flow.StepRange;
import dev.afina.frontend.fortran.flow.Structure;
import dev.afina.frontend.fortran.parse.Action;
import dev.afina.frontend.fortran.parse.Names;
import dev.afina.ir.Execution;
import dev.afina.ir.Expr;
import dev.afina.ir.MissedReason;
import dev.afina.ir.Node;
import dev.afina.ir.Origin;
import dev.afina.ir.Refusal;
import dev.afina.ir.Variable;
import dev.afina.transform.Rewrite;
import dev.afina.transform.Uses;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Reads the steps of a loop for refactoring. Those that the IR cannot express become opaque. */
final class EditableBodyReader extends BodyReader {
  private static final Pattern ASSERTION = Pattern.compile("(?s).*(ivdep|simd|concurrent).*");

  private final FlowAnalysis flow;
  private final Structure structure;
  private final NestScope nestScope;
  private final OpaqueReader opaques;
  private final Set<String> changingFunctions;

  /** {@code changingFunctions} names the functions that read what the nest may change. */
  EditableBodyReader(
      FlowAnalysis flow, NestScope nestScope, OpaqueReader opaques, Set<String> changingFunctions) {
    super(flow.structure(), nestScope, _ -> false);
    this.flow = flow;
    this.structure = flow.structure();
    this.nestScope = nestScope;
    this.opaques = opaques;
    this.changingFunctions = changingFunctions;
  }

  @Override
  Node.Loop loop(int start) {
    Action.Do header = (Action.Do) structure.syntax(start);
    Node.Loop loop = header.concurrent() ? concurrent(start, header) : directed(start);
    requireInvariantCalls(loop);
    return loop;
  }

  private Node.Loop directed(int start) {
    DoLoop steps = DoLoop.at(start, structure);
    enter(start);
    BoundDirectives directives = new BoundDirectives(steps, flow, nestScope.position(), _ -> false);
    // A clause is copied unchanged, so it must name no variable that may be replaced.
    if (directives
        .reads()
        .map(structure.step(start).scope()::resolve)
        .anyMatch(nestScope.variables()::isAssigned)) {
      throw nestScope.refuse(MissedReason.BOUND_TO_DIRECTIVE);
    }
    Node.Loop loop = super.loop(start);
    enter(start);
    directives.requireSerialMeaning(loop);
    boolean threads =
        flow.regions().isCollapsed(steps)
            || flow.regions().of(steps).stream()
                .anyMatch(region -> region.clauses().words().contains("do"));
    boolean vector =
        IntStream.range(flow.regions().withDirectives(start).first(), start)
            .anyMatch(at -> ASSERTION.matcher(structure.statement(at).text()).matches());
    List<Variable> privates =
        written(loop).stream()
            .filter(variable -> directives.privates().contains(Names.key(variable.name())))
            .filter(variable -> !variable.equals(loop.counter()))
            .toList();
    return loop.withExecution(
        new Execution(
            threads ? Execution.Threads.DIRECTIVE : Execution.Threads.NONE, vector, privates));
  }

  /** The counters, scalars and arrays that {@code loop} assigns, in source order. */
  private static Set<Variable> written(Node.Loop loop) {
    return loop.walk()
        .flatMap(node ->
            switch (node) {
              case Node.Loop inner -> Stream.of(inner.counter());
              case Node.Assign assign -> Stream.of(assign.written().variable());
              default -> Stream.empty();
            })
        .collect(Collectors.toCollection(LinkedHashSet::new));
  }

  /** Reads a {@code do concurrent} as one loop per index, each with its own origin on the line. */
  private Node.Loop concurrent(int start, Action.Do header) {
    Origin origin = enter(start);
    ConcurrentHeader control =
        ConcurrentHeader.of(header)
            .filter(_ -> flow.regions().of(DoLoop.at(start, structure)).isEmpty())
            .orElseThrow(() -> nestScope.refuse(MissedReason.CONCURRENT_CLAUSES));
    List<Node.Loop> loops =
        IntStream.range(0, control.indices().size())
            .mapToObj(index -> range(control.indices().get(index), beside(origin, index)))
            .toList();
    Optional<Expr> mask = control.mask().map(new ExpressionReader(nestScope)::condition);
    List<Node> body = nodes(start + 1, structure.end(start));
    enter(start);
    if (mask.isPresent()) {
      body = List.of(new Node.If(mask.get(), body, List.of(), beside(origin, loops.size())));
      requireInvariantCalls(body.getFirst());
    }
    for (Node.Loop loop : loops.reversed()) {
      body = List.of(withOwnCounter(loop, body));
    }
    return (Node.Loop) body.getFirst();
  }

  private static Origin beside(Origin origin, int columns) {
    return new Origin(origin.file(), origin.line(), origin.column() + columns);
  }

  /** Makes the counter local: an index takes only its type from the outer variable. */
  private Node.Loop withOwnCounter(Node.Loop loop, List<Node> body) {
    Variable outer = loop.counter();
    if (Uses.opaques(body).anyMatch(opaque -> opaque.effects().reads().contains(outer))) {
      throw nestScope.refuse(MissedReason.LOOP_COUNTER, outer.name());
    }
    Variable index =
        Variable.scalar(
            Integer.MAX_VALUE - outer.id(), outer.name(), outer.type(), Variable.Home.NEST);
    Node.Loop own =
        new Node.Loop(
            index,
            loop.first(),
            loop.bound(),
            loop.limit(),
            loop.step(),
            Rewrite.replace(body, outer, Expr.Access.of(index)),
            new Execution(Execution.Threads.CONCURRENT, false, List.of()),
            loop.origin());
    requireInvariantBounds(own);
    requireInvariantCalls(own);
    return own;
  }

  @Override
  List<Node> nodes(int from, int to) {
    boolean isLoopBody = structure.syntax(to) instanceof Action.Close close && close.ofLoop();
    int end = isLoopBody ? structure.endOfIteration(structure.nearestLoop(to).orElseThrow()) : to;
    List<Node> nodes = new ArrayList<>();
    for (StepRange range : new StepRange(from, end - 1).divided(flow)) {
      try {
        nodes.addAll(modelled(range));
      } catch (Refusal refusal) {
        nodes.add(opaques.read(range, false, refusal.reason()));
      }
    }
    return nodes;
  }

  private List<Node> modelled(StepRange range) {
    int head = range.first();
    enter(head);
    if (structure.isInert(head)) {
      return List.of();
    }
    while (head < range.last() && structure.syntax(head) instanceof Action.Directive) {
      head++;
    }
    StepRange own =
        structure.syntax(head) instanceof Action.Do
            ? flow.regions().withDirectives(head)
            : new StepRange(head, structure.end(head));
    if (structure.isJumpedTo(head) || (!own.equals(range) && head == range.first())) {
      throw nestScope.refuse(MissedReason.JUMP, "a go to");
    }
    if (!own.equals(range) || structure.syntax(head) instanceof Action.Directive) {
      throw nestScope.refuse(MissedReason.DIRECTIVE_INSIDE);
    }
    List<Node> nodes = super.nodes(head, structure.end(head) + 1);
    nodes.stream().flatMap(Node::walk).forEach(this::requireInvariantCalls);
    return nodes;
  }

  /** Makes only the action of an {@code if (...)} opaque, so that its condition can move. */
  @Override
  List<Node> action(Action action, int position) {
    if (!(structure.syntax(position) instanceof Action.Guarded guarded) || action.equals(guarded)) {
      return super.action(action, position);
    }
    try {
      return super.action(action, position);
    } catch (Refusal refusal) {
      return List.of(opaques.read(new StepRange(position, position), true, refusal.reason()));
    }
  }

  /** Refuses if an opaque statement names a local, which a copy of the block may have to rename. */
  @Override
  List<Node> scoped(List<Variable> locals, List<Node> body, Origin origin) {
    for (Node.Opaque opaque : Uses.opaques(body).toList()) {
      if (!Collections.disjoint(opaque.effects().reads(), locals)) {
        throw new Refusal(opaque.why());
      }
    }
    Stream<Node> declarations =
        locals.stream().map(local -> new Node.Declare(local, List.of(), Optional.empty(), origin));
    return List.of(new Node.Block(Stream.concat(declarations, body.stream()).toList(), origin));
  }

  private void requireInvariantCalls(Node node) {
    for (Expr part : node.expressions().stream().flatMap(Expr::walk).toList()) {
      // An inlined call still reads the outer variable itself, and never a private copy.
      String callee =
          switch (part) {
            case Expr.Call call -> call.function();
            case Expr.Macro call -> call.spelling().getFirst().replaceFirst("\\(.*", "");
            default -> "";
          };
      if (changingFunctions.contains(callee)) {
        throw MissedReason.FUNCTION_READS.at(node.origin(), callee, "an outer variable");
      }
    }
  }
}
