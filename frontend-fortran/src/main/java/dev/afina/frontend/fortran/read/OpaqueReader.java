package dev.afina.frontend.fortran.read;

import dev.afina.frontend.fortran.flow.FlowAnalysis;
import dev.afina.frontend.fortran.flow.Jump;
import dev.afina.frontend.fortran.flow.StepRange;
import dev.afina.frontend.fortran.flow.Structure;
import dev.afina.frontend.fortran.parse.Action;
import dev.afina.frontend.fortran.parse.Attribute;
import dev.afina.frontend.fortran.parse.NormalizedText;
import dev.afina.frontend.fortran.parse.Syntax;
import dev.afina.frontend.fortran.read.References.Reference;
import dev.afina.frontend.fortran.read.References.Role;
import dev.afina.frontend.fortran.scan.StatementLayout;
import dev.afina.frontend.fortran.scope.Scope;
import dev.afina.frontend.fortran.scope.Step;
import dev.afina.frontend.fortran.scope.Symbol;
import dev.afina.ir.Effects;
import dev.afina.ir.Effects.Trait;
import dev.afina.ir.Expr;
import dev.afina.ir.Node;
import dev.afina.ir.Origin;
import dev.afina.ir.Reason;
import dev.afina.ir.Refusal;
import dev.afina.ir.Variable;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Reads statements that the IR cannot express as opaque nodes: their text and their effects. */
final class OpaqueReader {
  /** One statement. The opaque node holds its normalized text from the index {@code from} on. */
  private record Part(String text, NormalizedText normalized, int from, References references) {}

  private final UnitSites unit;
  private final FlowAnalysis flow;
  private final Structure structure;
  private final StepRange loops;
  private final Map<Variable, List<List<Symbol>>> storage;
  private final Set<Symbol> named = new LinkedHashSet<>();

  /**
   * A reader for the loops in {@code loops}.
   *
   * @param storage for each variable of the nest, the paths to the data that its value depends on
   */
  OpaqueReader(UnitSites unit, StepRange loops, Map<Variable, List<List<Symbol>>> storage) {
    this.unit = unit;
    this.flow = unit.flow();
    this.structure = flow.structure();
    this.loops = loops;
    this.storage = storage;
  }

  /**
   * The node for {@code range}. Throws {@code why} if a jump ties it to other code in the loop.
   *
   * @param unguarded whether to leave out the {@code if (...)} of its only statement
   */
  Node.Opaque read(StepRange range, boolean unguarded, Reason why) {
    List<Jump> jumps =
        range
            .positions()
            .boxed()
            .flatMap(at -> Jump.from(at, structure).stream())
            .filter(jump -> !range.holds(jump.target()))
            .toList();
    Set<Trait> traits = EnumSet.noneOf(Trait.class);
    jumps.forEach(jump -> traits.addAll(traits(range, jump, why)));
    if (range.positions().anyMatch(this::usesLabelAsValue)) {
      traits.add(Trait.UNIQUE);
    }
    if (range.positions().anyMatch(this::stops)) {
      traits.add(Trait.LEAVES);
    }
    List<Part> parts =
        range
            .positions()
            .filter(at -> !structure.isImplied(at))
            .mapToObj(at -> part(at, unguarded))
            .toList();
    parts.stream()
        .flatMap(part -> part.references.all().stream())
        .filter(reference -> reference.end() > 0 && reference.named().type().isPresent())
        .forEach(reference -> named.add(reference.named()));
    Map<Symbol, Variable> counters = counters(range.first());
    Effects effects = effects(parts, counters, jumps, traits);
    counters.values().removeAll(effects.reads());
    Origin origin = unit.sourceLines().origin(structure.statement(range.first()));
    return withHoles(parts, counters, effects, new Reason(origin, why.id(), why.message()));
  }

  /** The variables that the statements read so far have named. */
  Set<Symbol> named() {
    return named;
  }

  private Set<Trait> traits(StepRange range, Jump jump, Reason why) {
    int root = loopsAround(range.first()).min().orElseThrow();
    int end = structure.end(root);
    if (jump.target() <= root || jump.target() > end) {
      return Set.of(Trait.LEAVES);
    }
    if (jump.target() < structure.endOfIteration(root)) {
      throw new Refusal(why);
    }
    if (jump.kind() == Jump.Kind.EXIT) {
      return Set.of(Trait.LEAVES);
    }
    return loopsAround(range.first()).count() == 1
        ? Set.of(Trait.CONTINUES)
        : Set.of(Trait.CONTINUES, Trait.LEAVES);
  }

  private boolean usesLabelAsValue(int position) {
    return structure.unguarded(position) instanceof Action.Other other
        && (other.keyword().equals("assign") || other.jumps().contains(Action.Other.ANY_LABEL));
  }

  private boolean stops(int position) {
    return structure.unguarded(position) instanceof Action.Other other
        && other.keyword().endsWith("stop");
  }

  private IntStream loopsAround(int position) {
    return structure
        .around(position)
        .filter(head -> loops.holds(head) && structure.syntax(head) instanceof Action.Do);
  }

  private Part part(int position, boolean unguarded) {
    Step step = structure.step(position);
    String text =
        step.statement().isCode()
            ? StatementLayout.of(
                    step.statement(), unit.sourceLines(), step.scope().file().dialect())
                .text()
            : step.statement().text();
    NormalizedText normalized = new NormalizedText(text);
    int from = unguarded ? normalized.afterParentheses() : 0;
    Syntax syntax = unguarded ? structure.unguarded(position) : step.syntax();
    return new Part(text, normalized, from, new References(step, syntax, normalized, from));
  }

  /** The counters of the edited loops around {@code position}, which nothing there may assign. */
  private Map<Symbol, Variable> counters(int position) {
    Set<List<List<Symbol>>> running =
        loopsAround(position)
            .mapToObj(structure::step)
            .flatMap(step ->
                ConcurrentHeader.counters((Action.Do) step.syntax()).stream()
                    .map(name -> List.of(List.of(step.scope().resolve(name)))))
            .collect(Collectors.toSet());
    Map<Symbol, Variable> counters = new HashMap<>();
    storage.forEach((variable, paths) -> {
      if (running.contains(paths)) {
        counters.put(paths.getFirst().getFirst(), variable);
      }
    });
    return counters;
  }

  private Effects effects(
      List<Part> parts, Map<Symbol, Variable> counters, List<Jump> jumps, Set<Trait> traits) {
    List<Reference> references =
        parts.stream().flatMap(part -> part.references.all().stream()).toList();
    boolean calls = parts.stream().anyMatch(part -> part.references.mayCall());
    // A non-blocking MPI receive may fill its array during any later MPI call.
    boolean receives =
        references.stream().anyMatch(reference -> reference.named().name().startsWith("mpi_"));
    Set<Variable> reads = new HashSet<>();
    Set<Variable> writes = new HashSet<>();
    storage.forEach((variable, paths) -> {
      boolean isCounter = counters.containsValue(variable);
      for (List<Symbol> path : paths) {
        Symbol root = path.getFirst();
        Set<Role> roles =
            references.stream()
                .filter(reference -> Overlaps.mayShare(reference.path(), path))
                .map(reference ->
                    isCounter && !reference.named().equals(root) ? Role.NAME : reference.role())
                .collect(Collectors.toSet());
        boolean unseen =
            root.has(Attribute.NAMELIST)
                || (calls && isGlobal(path))
                || (receives && variable.rank() > 0);
        boolean assigned = roles.contains(Role.NAME) || roles.contains(Role.ARGUMENT);
        if (!isCounter && (unseen || assigned || (calls && flow.isNamedInside(root)))) {
          writes.add(variable);
        }
        if (unseen
            || writes.contains(variable)
            || (isCounter ? roles.contains(Role.NAME) : !roles.isEmpty())
            || (calls && flow.isReadInside(root))
            || jumps.stream().anyMatch(jump -> isLiveAfter(jump, variable, root, isCounter))) {
          reads.add(variable);
        }
      }
    });
    return new Effects(reads, writes, traits);
  }

  private boolean isLiveAfter(Jump jump, Variable variable, Symbol root, boolean isCounter) {
    boolean staysInLoop = jump.kind() != Jump.Kind.EXIT && loops.holds(jump.target());
    return !(isCounter && staysInLoop) && (variable.rank() > 0 || flow.isLiveAfter(jump, root));
  }

  /** Whether a called procedure can reach the data without getting it as an argument. */
  private boolean isGlobal(List<Symbol> path) {
    Symbol root = path.getFirst();
    Scope owner = root.owner().unit();
    boolean saved = root.has(Attribute.SAVE) || (owner.savesAll() && !root.has(Attribute.DUMMY));
    return !owner.equals(structure.step(loops.first()).scope().unit())
        || (saved && owner.kind() != Scope.Kind.PROGRAM)
        || root.sharesStorage()
        || root.has(Attribute.TARGET)
        || root.has(Attribute.CRAY_POINTEE)
        || path.stream().anyMatch(symbol -> symbol.has(Attribute.POINTER));
  }

  /** The spelling has one line for each statement. */
  private static Node.Opaque withHoles(
      List<Part> parts, Map<Symbol, Variable> counters, Effects effects, Reason why) {
    List<String> spelling = new ArrayList<>();
    List<Expr> holes = new ArrayList<>();
    StringBuilder piece = new StringBuilder();
    for (Part part : parts) {
      int done = part.normalized.start(part.from);
      for (Reference reference : part.references.all()) {
        Variable counter = counters.get(reference.named());
        if (counter != null) {
          spelling.add(piece + part.text.substring(done, part.normalized.start(reference.start())));
          holes.add(Expr.Access.of(counter));
          piece.setLength(0);
          done = part.normalized.end(reference.end());
        }
      }
      piece.append(part.text.substring(done)).append('\n');
    }
    spelling.add(piece.substring(0, piece.length() - 1));
    return new Node.Opaque(spelling, holes, effects, why);
  }
}
