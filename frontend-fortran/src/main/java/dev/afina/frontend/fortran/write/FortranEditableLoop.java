package dev.afina.frontend.fortran.write;

import dev.afina.frontend.EditableLoop;
import dev.afina.frontend.fortran.flow.DoLoop;
import dev.afina.frontend.fortran.flow.Regions.Region;
import dev.afina.frontend.fortran.parse.Names;
import dev.afina.frontend.fortran.scan.SourceLines;
import dev.afina.frontend.text.Edit;
import dev.afina.ir.Expr;
import dev.afina.ir.MissedReason;
import dev.afina.ir.Nest;
import dev.afina.ir.Node;
import dev.afina.ir.Origin;
import dev.afina.ir.Variable;
import dev.afina.transform.Uses;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A Fortran loop that was read for refactoring. It writes the result back as edits. */
public final class FortranEditableLoop implements EditableLoop {
  private final Nest nest;
  private final SourceMap sourceMap;
  private final Placement placement;
  private final UnaryOperator<List<Node>> restoreArraySyntax;
  private @Nullable UnitConventions conventions;

  /** {@code restoreArraySyntax} restores the array syntax of {@code sourceMap} in new nodes. */
  public FortranEditableLoop(
      Nest nest,
      SourceMap sourceMap,
      Placement placement,
      UnaryOperator<List<Node>> restoreArraySyntax) {
    this.restoreArraySyntax = restoreArraySyntax;
    this.nest = nest;
    this.sourceMap = sourceMap;
    this.placement = placement;
  }

  @Override
  public Nest nest() {
    return nest;
  }

  @Override
  public List<Edit> replacedBy(List<Node> replacement) {
    Optional<Expr> test = placement.guard().constant(nest.nodes(), replacement, placement.style());
    List<Node> reworded =
        new ArgumentKinds(nest.nodes(), placement.style())
            .keptIn(
                restoreArraySyntax.apply(new PrivateVariables(placement).allowedIn(replacement)));
    List<Node> nodes =
        test.map(kinds ->
                List.<Node>of(new Node.If(kinds, reworded, nest.nodes(), Origin.GENERATED)))
            .orElse(reworded);
    Optional<String> directive = placement.guard().directive();
    requireCountersStayPrivate(nodes);
    // A dry run finds which statements are gone, and which intrinsics the new ones call.
    ExpressionPrinter expressions = new ExpressionPrinter(placement);
    Set<Integer> surviving =
        new RefactoringPrinter(
                sourceMap, placement, conventions(), expressions, Set.copyOf(allSteps()))
            .print(nodes, Optional.empty())
            .surviving();
    expressions.noteKindIntrinsics(nodes, test);
    List<Node.Declare> variables = sourceMap.newVariables(nodes);
    BlockConstruct block = new BlockConstruct(placement.style(), expressions, variables);
    // A build that compiles the original must not see the declarations of the new variables.
    boolean staysWithCode =
        directive.isPresent()
            && !variables.isEmpty()
            && sourceMap.scope().file().dialect().hasBlocks();
    Optional<List<Edit>> declarations =
        staysWithCode || block.importsNames() || variables.stream().anyMatch(this::hidesName)
            ? Optional.empty()
            : new SpecificationPart(sourceMap, placement.style()).declare(block.entitiesByType());
    if (declarations.isEmpty()) {
      requireRoomFor(variables, expressions.hiddenIntrinsics(), nodes);
    }
    String text =
        new RefactoringPrinter(sourceMap, placement, conventions(), expressions, surviving)
            .print(nodes, Optional.of(block).filter(_ -> declarations.isEmpty()))
            .text();
    SourceLines.Span span = placement.original();
    List<Edit> edits = new ArrayList<>(declarations.orElse(List.of()));
    if (directive.isPresent()) {
      text = withOriginal(directive.get(), text);
    } else {
      new UnusedVariables(sourceMap).removal(nest.nodes(), nodes).ifPresent(edits::add);
    }
    edits.add(new Edit(span.start(), span.end(), text));
    return edits;
  }

  private String withOriginal(String directive, String text) {
    LineWriter lines = new LineWriter(placement.style(), 0);
    lines.line(directive);
    lines.verbatim(text);
    lines.line("#else");
    placement.original().lines().forEach(lines::verbatim);
    lines.line("#endif");
    return lines.toString();
  }

  /** Computed on demand, once: most loops are never rewritten, but an editor does so often. */
  private UnitConventions conventions() {
    if (conventions == null) {
      conventions = UnitConventions.of(sourceMap, placement);
    }
    return conventions;
  }

  /** In a parallel region, a variable is implicitly private only while it counts a loop. */
  private void requireCountersStayPrivate(List<Node> nodes) {
    List<Region> regions =
        sourceMap.regions().around(DoLoop.at(sourceMap.root(), sourceMap.structure()));
    if (regions.isEmpty()) {
      return;
    }
    Set<Variable> plain = Uses.variables(nodes);
    Uses.loops(nodes).map(Node.Loop::counter).forEach(plain::remove);
    Uses.loops(nest.nodes())
        .map(Node.Loop::counter)
        .filter(counter -> counter.home() != Variable.Home.NEST && plain.contains(counter))
        .map(Variable::name)
        .filter(name ->
            regions.stream()
                .noneMatch(region -> region.clauses().privates().contains(Names.key(name))))
        .findFirst()
        .ifPresent(name -> {
          throw MissedReason.COUNTER_BECOMES_SHARED.at(sourceMap.origin(), name);
        });
  }

  private List<Integer> allSteps() {
    return sourceMap.wholeLines().positions().boxed().toList();
  }

  private boolean hidesName(Node.Declare declare) {
    String name = Names.key(declare.variable().name());
    return sourceMap.scope().declared(name).isPresent()
        || sourceMap.scope().outwards().anyMatch(scope -> scope.mentions(name))
        || sourceMap.scope().unit().contained().stream().anyMatch(scope -> scope.mentions(name));
  }

  /** Refuses if a new block's declarations would hide a name that the code inside it needs. */
  private void requireRoomFor(
      List<Node.Declare> variables, List<String> intrinsics, List<Node> nodes) {
    if (!sourceMap.scope().file().dialect().hasBlocks()) {
      throw MissedReason.NEEDS_BLOCK.at(sourceMap.origin());
    }
    Set<Variable> used = new HashSet<>(Uses.changed(nodes));
    Uses.accesses(nodes).forEach(access -> used.add(access.variable()));
    Set<String> needed = new HashSet<>(placement.neededNames());
    needed.retainAll(intrinsics);
    used.stream()
        .filter(variable -> variable.home() != Variable.Home.NEST)
        .forEach(variable -> needed.addAll(Names.in(String.join(" ", variable.spelling()))));
    Uses.opaques(nodes)
        .forEach(opaque -> needed.addAll(Names.in(String.join(" ", opaque.spelling()))));
    Stream.concat(intrinsics.stream(), variables.stream().map(declare -> declare.variable().name()))
        .filter(name -> needed.contains(Names.key(name)))
        .findFirst()
        .ifPresent(name -> {
          throw MissedReason.NAME_CLASH_IN_FORTRAN_OUTPUT.at(sourceMap.origin(), name);
        });
  }
}
