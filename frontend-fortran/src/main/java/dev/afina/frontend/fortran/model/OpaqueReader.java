package dev.afina.frontend.fortran.model;

import dev.afina.frontend.fortran.flow.Flow;
import dev.afina.frontend.fortran.flow.Jump;
import dev.afina.frontend.fortran.flow.Stretch;
import dev.afina.frontend.fortran.flow.Structure;
import dev.afina.frontend.fortran.model.Mentions.Mention;
import dev.afina.frontend.fortran.model.Mentions.Role;
import dev.afina.frontend.fortran.parse.Action;
import dev.afina.frontend.fortran.parse.Attribute;
import dev.afina.frontend.fortran.parse.Skeleton;
import dev.afina.frontend.fortran.parse.Syntax;
import dev.afina.frontend.fortran.scan.Wording;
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

/**
 * Reads statements that the IR cannot express, as opaque nodes with their text and their effects.
 */
final class OpaqueReader {
  /** One statement. The opaque node holds its normalized text from the index {@code from} on. */
  private record Part(String text, Skeleton skeleton, int from, Mentions mentions) {}

  private final UnitSites unit;
  private final Flow flow;
  private final Structure structure;
  private final Stretch draft;
  private final Map<Variable, List<List<Symbol>>> storage;
  private final Set<Symbol> named = new LinkedHashSet<>();

  /**
   * A reader for the loops in {@code draft}.
   *
   * @param storage for each variable of the nest, the paths to the data that its value depends on
   */
  OpaqueReader(UnitSites unit, Stretch draft, Map<Variable, List<List<Symbol>>> storage) {
    this.unit = unit;
    this.flow = unit.flow();
    this.structure = flow.structure();
    this.draft = draft;
    this.storage = storage;
  }

  /**
   * The node for {@code stretch}. Throws {@code why} if a jump ties it to other code in the loop.
   *
   * @param unguarded whether to leave out the {@code if (...)} of its only statement
   */
  Node.Opaque read(Stretch stretch, boolean unguarded, Reason why) {
    List<Jump> jumps =
        stretch
            .positions()
            .boxed()
            .flatMap(at -> Jump.from(at, structure).stream())
            .filter(jump -> !stretch.holds(jump.target()))
            .toList();
    Set<Trait> traits = EnumSet.noneOf(Trait.class);
    jumps.forEach(jump -> traits.addAll(traits(stretch, jump, why)));
    if (stretch.positions().anyMatch(this::usesLabelAsValue)) {
      traits.add(Trait.UNIQUE);
    }
    if (stretch.positions().anyMatch(this::stops)) {
      traits.add(Trait.LEAVES);
    }
    List<Part> parts =
        stretch
            .positions()
            .filter(at -> !structure.isImplied(at))
            .mapToObj(at -> part(at, unguarded))
            .toList();
    parts.stream()
        .flatMap(part -> part.mentions.all().stream())
        .filter(mention -> mention.end() > 0 && mention.named().type().isPresent())
        .forEach(mention -> named.add(mention.named()));
    Map<Symbol, Variable> counters = counters(stretch.first());
    Effects effects = effects(parts, counters, jumps, traits);
    counters.values().removeAll(effects.reads());
    Origin origin = unit.listing().origin(structure.statement(stretch.first()));
    return withHoles(parts, counters, effects, new Reason(origin, why.id(), why.message()));
  }

  /** The variables that the statements read so far have named. */
  Set<Symbol> named() {
    return named;
  }

  private Set<Trait> traits(Stretch stretch, Jump jump, Reason why) {
    int root = loopsAround(stretch.first()).min().orElseThrow();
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
    return loopsAround(stretch.first()).count() == 1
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
        .filter(head -> draft.holds(head) && structure.syntax(head) instanceof Action.Do);
  }

  private Part part(int position, boolean unguarded) {
    Step step = structure.step(position);
    String text =
        step.statement().isCode()
            ? Wording.of(step.statement(), unit.listing(), step.scope().file().dialect()).text()
            : step.statement().text();
    Skeleton skeleton = new Skeleton(text);
    int from = unguarded ? skeleton.afterParentheses() : 0;
    Syntax syntax = unguarded ? structure.unguarded(position) : step.syntax();
    return new Part(text, skeleton, from, new Mentions(step, syntax, skeleton, from));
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
    List<Mention> mentions = parts.stream().flatMap(part -> part.mentions.all().stream()).toList();
    boolean calls = parts.stream().anyMatch(part -> part.mentions.mayCall());
    // A non-blocking MPI receive may fill its array during any later MPI call.
    boolean receives =
        mentions.stream().anyMatch(mention -> mention.named().name().startsWith("mpi_"));
    Set<Variable> reads = new HashSet<>();
    Set<Variable> writes = new HashSet<>();
    storage.forEach((variable, paths) -> {
      boolean isCounter = counters.containsValue(variable);
      for (List<Symbol> path : paths) {
        Symbol root = path.getFirst();
        Set<Role> roles =
            mentions.stream()
                .filter(mention -> Overlaps.mayShare(mention.path(), path))
                .map(mention ->
                    isCounter && !mention.named().equals(root) ? Role.NAME : mention.role())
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
    boolean staysInLoop = jump.kind() != Jump.Kind.EXIT && draft.holds(jump.target());
    return !(isCounter && staysInLoop) && (variable.rank() > 0 || flow.isLiveAfter(jump, root));
  }

  /** Whether a called procedure can reach the data without getting it as an argument. */
  private boolean isGlobal(List<Symbol> path) {
    Symbol root = path.getFirst();
    Scope owner = root.owner().unit();
    boolean saved = root.has(Attribute.SAVE) || (owner.savesAll() && !root.has(Attribute.DUMMY));
    return !owner.equals(structure.step(draft.first()).scope().unit())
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
      int done = part.skeleton.start(part.from);
      for (Mention mention : part.mentions.all()) {
        Variable counter = counters.get(mention.named());
        if (counter != null) {
          spelling.add(piece + part.text.substring(done, part.skeleton.start(mention.start())));
          holes.add(Expr.Access.of(counter));
          piece.setLength(0);
          done = part.skeleton.end(mention.end());
        }
      }
      piece.append(part.text.substring(done)).append('\n');
    }
    spelling.add(piece.substring(0, piece.length() - 1));
    return new Node.Opaque(spelling, holes, effects, why);
  }
}
