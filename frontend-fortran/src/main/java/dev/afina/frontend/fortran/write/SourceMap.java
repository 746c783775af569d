package dev.afina.frontend.fortran.write;

import dev.afina.frontend.fortran.flow.FlowAnalysis;
import dev.afina.frontend.fortran.flow.Regions;
import dev.afina.frontend.fortran.flow.StepRange;
import dev.afina.frontend.fortran.flow.Structure;
import dev.afina.frontend.fortran.parse.Action;
import dev.afina.frontend.fortran.parse.Syntax;
import dev.afina.frontend.fortran.scan.SourceLines;
import dev.afina.frontend.fortran.scan.StatementLayout;
import dev.afina.frontend.fortran.scope.Scope;
import dev.afina.ir.Execution;
import dev.afina.ir.Node;
import dev.afina.ir.Origin;
import dev.afina.ir.Variable;
import dev.afina.transform.Uses;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Maps the nodes of an editable loop back to the author's statements. */
public final class SourceMap {
  private final FlowAnalysis flow;
  private final SourceLines sourceLines;
  private final StepRange extent;
  private final List<Node> loops;
  private final Map<Origin, Integer> positions = new HashMap<>();
  private final Map<Origin, List<Node>> nodes;

  /**
   * {@code extent} holds {@code loops} with their directives.
   *
   * @param templates the array statements that were read as loops, and that may be restored
   */
  public SourceMap(
      FlowAnalysis flow,
      SourceLines sourceLines,
      StepRange extent,
      List<Node> loops,
      List<Node.Opaque> templates) {
    this.flow = flow;
    this.sourceLines = sourceLines;
    this.extent = extent;
    this.loops = loops;
    extent
        .positions()
        .forEach(
            at -> positions.putIfAbsent(sourceLines.origin(flow.structure().statement(at)), at));
    nodes =
        Stream.concat(loops.stream().flatMap(Node::walk), templates.stream())
            .collect(Collectors.groupingBy(Node::origin));
  }

  Structure structure() {
    return flow.structure();
  }

  Regions regions() {
    return flow.regions();
  }

  SourceLines sourceLines() {
    return sourceLines;
  }

  StepRange extent() {
    return extent;
  }

  Origin origin() {
    return loops.getFirst().origin();
  }

  /** The {@code do} statement of the first loop. */
  int root() {
    return position(loops.getFirst()).orElseThrow();
  }

  Scope scope() {
    return structure().step(root()).scope();
  }

  StepRange wholeLines() {
    return extent.wholeLines(structure());
  }

  /** The step that {@code node} was derived from, unless it is new. */
  Optional<Integer> position(Node node) {
    return Optional.ofNullable(positions.get(node.origin()));
  }

  /** As {@link #position}, but only if that step is of this kind. */
  Optional<Integer> position(Node node, Class<? extends Action> kind) {
    return position(node).filter(at -> kind.isInstance(structure().unguarded(at)));
  }

  /** The outermost of the author's nodes that is of this kind and has this origin. */
  <T extends Node> Optional<T> ancestor(Node node, Class<T> kind) {
    return nodes.getOrDefault(node.origin(), List.of()).stream()
        .filter(kind::isInstance)
        .map(kind::cast)
        .findFirst();
  }

  /** Whether {@code node} equals a whole statement or construct of the author's, bar directives. */
  boolean isUnchanged(Node node) {
    Optional<Node> whole =
        position(node)
            .flatMap(at ->
                nodes.getOrDefault(node.origin(), List.of()).stream()
                    .skip(structure().syntax(at) instanceof Action.Guarded ? 1 : 0)
                    .findFirst());
    if (node instanceof Node.Loop loop
        && whole.orElse(null) instanceof Node.Loop old
        && position(node, Action.Do.class).isPresent()
        && isConcurrent(loop) == isConcurrent(old)) {
      return loop.withExecution(old.execution()).equals(old);
    }
    return whole.filter(node::equals).isPresent();
  }

  /** Whether {@code node} is a copy of a {@code block} construct. */
  boolean isBlock(Node node) {
    return node instanceof Node.Block
        && position(node)
            .filter(at ->
                structure().syntax(at) instanceof Action.Open open
                    && open.construct() == Action.Construct.BLOCK)
            .isPresent();
  }

  /** Whether {@code counter} is an index of one of the author's {@code do concurrent} loops. */
  boolean isIndex(Variable counter) {
    return Uses.loops(loops).anyMatch(loop -> isConcurrent(loop) && loop.counter().equals(counter));
  }

  static boolean isConcurrent(Node.Loop loop) {
    return loop.execution().threads() == Execution.Threads.CONCURRENT;
  }

  StatementLayout layout(int position) {
    return StatementLayout.of(
        structure().statement(position), sourceLines, scope().file().dialect());
  }

  String text(int position) {
    return layout(position).text();
  }

  /** How many of the loop's constructs enclose a step. An end or a branch is outside its own. */
  int depth(int position) {
    Syntax syntax = structure().syntax(position);
    int around = (int) structure().around(position).filter(extent::holds).count();
    boolean ends =
        syntax instanceof Action.Close
            || (syntax instanceof Action.Continue && structure().isTerminal(position));
    return ends || syntax instanceof Action.Branch ? around - 1 : around;
  }

  /** The variables to declare around {@code nodes}, as none of the author's constructs does. */
  List<Node.Declare> newVariables(List<Node> nodes) {
    return BlockConstruct.merged(declarations(nodes).toList());
  }

  private Stream<Node.Declare> declarations(List<Node> nodes) {
    return nodes.stream()
        .flatMap(node ->
            switch (node) {
              case Node.Declare declare -> Stream.of(declare);
              case Node.Loop _, Node.Block _ when isUnchanged(node) -> Stream.empty();
              case Node.Block block when isBlock(block) ->
                  except(ownVariables(block).map(Node.Declare::variable).toList(), block.body());
              case Node.Loop loop when needsCounter(loop) ->
                  Stream.concat(
                      Stream.of(new Node.Declare(loop.counter(), List.of(), Optional.empty())),
                      declarations(loop.body()));
              default -> declarations(node.children());
            });
  }

  private Stream<Node.Declare> except(List<Variable> declared, List<Node> nodes) {
    return declarations(nodes).filter(other -> !declared.contains(other.variable()));
  }

  /** What a copy of the author's block declares itself. */
  static Stream<Node.Declare> ownVariables(Node.Block block) {
    return block.body().stream()
        .filter(Node.Declare.class::isInstance)
        .map(Node.Declare.class::cast);
  }

  private boolean needsCounter(Node.Loop loop) {
    return loop.counter().home() == Variable.Home.NEST
        && !(isConcurrent(loop) && isIndex(loop.counter()));
  }
}
