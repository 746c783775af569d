package dev.afina.frontend.fortran.read;

import dev.afina.frontend.EditableLoop;
import dev.afina.frontend.fortran.flow.DoLoop;
import dev.afina.frontend.fortran.flow.StepRange;
import dev.afina.frontend.fortran.flow.Structure;
import dev.afina.frontend.fortran.parse.Action;
import dev.afina.frontend.fortran.parse.Names;
import dev.afina.frontend.fortran.parse.Term;
import dev.afina.frontend.fortran.scope.Designator;
import dev.afina.frontend.fortran.scope.Step;
import dev.afina.frontend.fortran.scope.Symbol;
import dev.afina.frontend.fortran.write.FortranEditableLoop;
import dev.afina.frontend.fortran.write.SourceMap;
import dev.afina.ir.Expr;
import dev.afina.ir.MissedReason;
import dev.afina.ir.Node;
import dev.afina.ir.Origin;
import dev.afina.ir.Reason;
import dev.afina.ir.Variable;
import dev.afina.transform.Uses;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Reads one loop, or two adjacent ones, for refactoring. */
final class EditableLoopReader {
  private final UnitSites unit;
  private final List<DoLoop> loops;
  private final NestContext context;
  private final NestScope nestScope;

  EditableLoopReader(UnitSites unit, List<DoLoop> loops) {
    this.unit = unit;
    this.loops = loops;
    context = new NestContext(unit, loops);
    nestScope = context.nestScope();
  }

  /** Throws a {@link Refusal} if the loops cannot be refactored. */
  EditableLoop read() {
    StepRange steps = new NestRange(loops, unit, nestScope.position()).forRefactoring();
    OpaqueReader opaques = new OpaqueReader(unit, steps, Map.of());
    List<Node.Loop> nodes = nodes(opaques, Set.of());
    // An opaque statement's effects name the nest's variables, which only a first pass can find.
    Set<String> changingFunctions = changingFunctions(nodes);
    if (holdsOpaque(nodes) || !changingFunctions.isEmpty()) {
      opaques = new OpaqueReader(unit, steps, storage(nodes));
      nodes = nodes(opaques, changingFunctions);
    }
    Structure structure = unit.flow().structure();
    nestScope.position().moveTo(structure.statement(loops.getFirst().start()));
    context.requireVisibleNames();
    List<ArraySyntaxRestorer.Template> templates = templates(nodes, steps);
    return new FortranEditableLoop(
        context.nest(nodes, false),
        new SourceMap(
            unit.flow(),
            unit.sourceLines(),
            steps,
            List.copyOf(nodes),
            templates.stream().map(ArraySyntaxRestorer.Template::statement).toList()),
        context.placement(steps.wholeLines(structure), nodes, opaques.named(), _ -> false),
        new ArraySyntaxRestorer(templates)::restored);
  }

  private List<ArraySyntaxRestorer.Template> templates(List<Node.Loop> nodes, StepRange steps) {
    Structure structure = unit.flow().structure();
    Map<Origin, Node> statements = new HashMap<>();
    nodes.stream()
        .flatMap(Node::walk)
        .filter(node -> !(node instanceof Node.If))
        .forEach(node -> statements.putIfAbsent(node.origin(), node));
    OpaqueReader opaques = new OpaqueReader(unit, steps, storage(nodes));
    List<ArraySyntaxRestorer.Template> templates = new ArrayList<>();
    for (int at = steps.first(); at <= steps.last(); at++) {
      Step step = structure.step(at);
      Node model = statements.get(unit.sourceLines().origin(step.statement()));
      if (model != null
          && structure.unguarded(at) instanceof Action.Assignment
          && !(model instanceof Node.Assign || model instanceof Node.Opaque)) {
        Reason why =
            MissedReason.ARRAY_OPERATION.at(model.origin(), step.statement().text()).reason();
        Node.Opaque statement =
            opaques.read(new StepRange(at, at), step.syntax() instanceof Action.Guarded, why);
        templates.add(ArraySyntaxRestorer.Template.of(model, statement));
      }
    }
    return templates;
  }

  private List<Node.Loop> nodes(OpaqueReader opaques, Set<String> changingFunctions) {
    EditableBodyReader reader =
        new EditableBodyReader(unit.flow(), nestScope, opaques, changingFunctions);
    return loops.stream().map(loop -> reader.loop(loop.start())).toList();
  }

  private static boolean holdsOpaque(List<Node.Loop> nodes) {
    return nodes.stream().flatMap(Node::walk).anyMatch(Node.Opaque.class::isInstance);
  }

  /** The pure functions whose value may change, though their arguments stay the same. */
  private Set<String> changingFunctions(List<Node.Loop> nodes) {
    Collection<Designator> written = context.written(nodes).values();
    Predicate<PureFunction> mayChange =
        function ->
            (holdsOpaque(nodes) && !function.outerReads().isEmpty())
                || written.stream().anyMatch(function::reads);
    return nestScope.functions().entrySet().stream()
        .filter(function -> mayChange.test(function.getValue()))
        .map(Map.Entry::getKey)
        .collect(Collectors.toSet());
  }

  /**
   * The storage that each variable depends on. An inquiry such as {@code size(a)} depends on its
   * array, if that is allocatable or a pointer.
   */
  private Map<Variable, List<List<Symbol>>> storage(List<Node.Loop> nodes) {
    Map<Variable, List<List<Symbol>>> storage = new HashMap<>();
    nestScope
        .designators()
        .forEach((variable, designator) -> storage.put(variable, List.of(designator.path())));
    storage.keySet().removeIf(variable -> variable.home() == Variable.Home.CONSTANT);
    Uses.accesses(List.<Node>copyOf(nodes))
        .map(Expr.Access::variable)
        .filter(variable -> variable.home() == Variable.Home.REACHED)
        .forEach(variable -> storage.computeIfAbsent(variable, this::subjects));
    return storage;
  }

  private List<List<Symbol>> subjects(Variable inquiry) {
    return Names.in(inquiry.spelling().getFirst().replaceFirst("^[^(]*", "")).stream()
        .flatMap(name -> Designator.of(new Term.Name(name), context.scope()).stream())
        .map(Designator::path)
        .toList();
  }
}
