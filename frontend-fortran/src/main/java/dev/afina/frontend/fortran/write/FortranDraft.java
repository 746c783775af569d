package dev.afina.frontend.fortran.write;

import dev.afina.frontend.EditableLoop;
import dev.afina.frontend.fortran.flow.DoLoop;
import dev.afina.frontend.fortran.flow.Regions.Region;
import dev.afina.frontend.fortran.parse.Names;
import dev.afina.frontend.fortran.scan.Listing;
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
public final class FortranDraft implements EditableLoop {
  private final Nest nest;
  private final Original original;
  private final Placement placement;
  private final UnaryOperator<List<Node>> rewording;
  private @Nullable Precedent precedent;

  /** {@code rewording} restores the array syntax of {@code original} in new nodes. */
  public FortranDraft(
      Nest nest, Original original, Placement placement, UnaryOperator<List<Node>> rewording) {
    this.rewording = rewording;
    this.nest = nest;
    this.original = original;
    this.placement = placement;
  }

  @Override
  public Nest nest() {
    return nest;
  }

  @Override
  public List<Edit> replacedBy(List<Node> replacement) {
    Optional<Expr> test = placement.test().constant(nest.nodes(), replacement, placement.style());
    List<Node> reworded =
        new ArgumentKinds(nest.nodes(), placement.style())
            .keptIn(rewording.apply(new PrivateVariables(placement).allowedIn(replacement)));
    List<Node> nodes =
        test.map(kinds ->
                List.<Node>of(new Node.If(kinds, reworded, nest.nodes(), Origin.GENERATED)))
            .orElse(reworded);
    Optional<String> directive = placement.test().directive();
    requireCountersStayPrivate(nodes);
    // A dry run finds which statements are gone, and which intrinsics the new ones call.
    ExpressionPrinter expressions = new ExpressionPrinter(placement);
    Set<Integer> surviving =
        new DraftPrinter(original, placement, precedent(), expressions, Set.copyOf(allSteps()))
            .print(nodes, Optional.empty())
            .surviving();
    expressions.noteKindIntrinsics(nodes, test);
    List<Node.Declare> variables = original.newVariables(nodes);
    Block block = new Block(placement.style(), expressions, variables);
    // A build that compiles the original must not see the declarations of the new variables.
    boolean staysWithCode =
        directive.isPresent()
            && !variables.isEmpty()
            && original.scope().file().dialect().hasBlocks();
    Optional<List<Edit>> declarations =
        staysWithCode || block.importsNames() || variables.stream().anyMatch(this::hidesName)
            ? Optional.empty()
            : new SpecificationPart(original, placement.style()).declare(block.entitiesByType());
    if (declarations.isEmpty()) {
      requireRoomFor(variables, expressions.hiddenIntrinsics(), nodes);
    }
    String text =
        new DraftPrinter(original, placement, precedent(), expressions, surviving)
            .print(nodes, Optional.of(block).filter(_ -> declarations.isEmpty()))
            .text();
    Listing.Span span = placement.original();
    List<Edit> edits = new ArrayList<>(declarations.orElse(List.of()));
    if (directive.isPresent()) {
      text = withOriginal(directive.get(), text);
    } else {
      new UnusedVariables(original).removal(nest.nodes(), nodes).ifPresent(edits::add);
    }
    edits.add(new Edit(span.start(), span.end(), text));
    return edits;
  }

  private String withOriginal(String directive, String text) {
    Lines lines = new Lines(placement.style(), 0);
    lines.line(directive);
    lines.verbatim(text);
    lines.line("#else");
    placement.original().lines().forEach(lines::verbatim);
    lines.line("#endif");
    return lines.toString();
  }

  /**
   * Computed once, on demand: most loops are never rewritten, and an editor rewrites one many
   * times.
   */
  private Precedent precedent() {
    if (precedent == null) {
      precedent = Precedent.of(original, placement);
    }
    return precedent;
  }

  /**
   * In a parallel region, a counter is implicitly private only while it is the counter of a {@code
   * do}.
   */
  private void requireCountersStayPrivate(List<Node> nodes) {
    List<Region> regions =
        original.regions().around(DoLoop.at(original.root(), original.structure()));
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
          throw MissedReason.COUNTER_BECOMES_SHARED.at(original.origin(), name);
        });
  }

  private List<Integer> allSteps() {
    return original.wholeLines().positions().boxed().toList();
  }

  private boolean hidesName(Node.Declare declare) {
    String name = Names.key(declare.variable().name());
    return original.scope().declared(name).isPresent()
        || original.scope().outwards().anyMatch(scope -> scope.mentions(name))
        || original.scope().unit().contained().stream().anyMatch(scope -> scope.mentions(name));
  }

  /** Refuses if a new block's declarations would hide a name that the code inside it needs. */
  private void requireRoomFor(
      List<Node.Declare> variables, List<String> intrinsics, List<Node> nodes) {
    if (!original.scope().file().dialect().hasBlocks()) {
      throw MissedReason.NEEDS_BLOCK.at(original.origin());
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
          throw MissedReason.NAME_CLASH_IN_FORTRAN_OUTPUT.at(original.origin(), name);
        });
  }
}
