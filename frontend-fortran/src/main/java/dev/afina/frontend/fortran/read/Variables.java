package dev.afina.frontend.fortran.read;

import dev.afina.frontend.fortran.parse.Attribute;
import dev.afina.frontend.fortran.parse.Names;
import dev.afina.frontend.fortran.parse.Term;
import dev.afina.frontend.fortran.scope.Constants;
import dev.afina.frontend.fortran.scope.Designator;
import dev.afina.frontend.fortran.scope.Symbol;
import dev.afina.ir.MissedReason;
import dev.afina.ir.Shape;
import dev.afina.ir.Type;
import dev.afina.ir.Variable;
import dev.afina.ir.Variable.Home;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;

/** The variables of one nest. An entity with two names is one variable, with its first spelling. */
final class Variables {
  private static final Set<Attribute> MAY_BE_ABSENT =
      Set.of(Attribute.POINTER, Attribute.ALLOCATABLE, Attribute.OPTIONAL, Attribute.CRAY_POINTEE);

  private final Locals locals;
  private final Position position;
  private final Set<List<Symbol>> assigned;
  private final Map<List<Symbol>, Variable> byPath = new HashMap<>();
  private final Map<String, Variable> byText = new HashMap<>();
  private final Map<Variable, Designator> designators = new LinkedHashMap<>();
  private final Map<Axis, Variable> counters = new HashMap<>();
  private final Map<List<Object>, Variable> temporaries = new HashMap<>();
  private int nextId;

  private record Axis(int index, Type type) {}

  /** {@code assigned} holds the symbols of each designator that the nest assigns to. */
  Variables(Locals locals, Position position, Set<List<Symbol>> assigned) {
    this.locals = locals;
    this.position = position;
    this.assigned = assigned;
  }

  /** Each variable that has storage, in the order in which the nest first names them. */
  Map<Variable, Designator> designators() {
    return designators;
  }

  Variable of(Designator designator, Type type) {
    return register(
        designator, byPath.computeIfAbsent(designator.symbols(), _ -> create(designator, type)));
  }

  /** The truth value that {@code test} computes from the scalar {@code designator} alone. */
  Variable flag(Designator designator, String test) {
    String name = designator.parts().getFirst().written();
    return register(
        designator,
        byText.computeIfAbsent(
            test,
            _ ->
                new Variable(
                    nextId++,
                    name,
                    Type.BOOLEAN,
                    Shape.SCALAR,
                    Home.OUTSIDE,
                    List.of(test),
                    OptionalLong.empty())));
  }

  /** The scalar {@code plain} under the name {@code macro}, which may vary by build. */
  Variable alias(Variable plain, String macro) {
    Designator designator = Objects.requireNonNull(designators.get(plain));
    if (isAssigned(designator.root())) {
      throw position.refuse(MissedReason.MACRO);
    }
    return register(
        designator,
        byText.computeIfAbsent(
            macro,
            _ ->
                new Variable(
                    nextId++,
                    plain.name(),
                    plain.type(),
                    Shape.SCALAR,
                    plain.home(),
                    List.of(macro),
                    plain.value())));
  }

  private Variable register(Designator designator, Variable variable) {
    if (designator.symbols().stream()
        .anyMatch(
            symbol -> has(symbol, Attribute.VOLATILE) || has(symbol, Attribute.ASYNCHRONOUS))) {
      throw position.refuse(MissedReason.VOLATILE_IN_FORTRAN, designator.last().name());
    }
    designators.putIfAbsent(variable, designator);
    return variable;
  }

  /** Whether the nest assigns {@code symbol} or a part of it, or uses it as a counter. */
  boolean isAssigned(Symbol symbol) {
    return assigned.stream().anyMatch(path -> path.getFirst().equals(symbol));
  }

  /** A value that the nest cannot change, and that has no storage: a macro or an inquiry. */
  Variable fixed(String name, String text, Type type, Home home, Optional<Long> value) {
    String key = name.equals(text) ? text : Names.key(text);
    return byText.computeIfAbsent(
        key,
        _ -> new Variable(nextId++, name, type, Shape.SCALAR, home, List.of(text), unboxed(value)));
  }

  /** The counter for one dimension of all array statements, so that their loops can be fused. */
  Variable counter(int axis, Type type) {
    return counters.computeIfAbsent(
        new Axis(axis, type),
        _ ->
            Variable.scalar(
                nextId++, locals.fresh("i" + (axis + 1), "i_" + (axis + 1)), type, Home.NEST));
  }

  /** A temporary for the current statement, which has {@code earlier} others already. */
  Variable temporary(int earlier, String stem, Type type) {
    return temporaries.computeIfAbsent(
        List.of(position.origin(), earlier, type),
        _ -> Variable.scalar(nextId++, locals.fresh(stem), type, Home.NEST));
  }

  /** Whether two different variables may share storage. */
  boolean mayOverlap(Variable one, Variable other) {
    Map<Variable, Designator> both = new LinkedHashMap<>(designators);
    both.keySet().retainAll(List.of(one, other));
    return !Overlaps.among(both, both.keySet()).isEmpty();
  }

  private Variable create(Designator designator, Type type) {
    List<String> spelling = new ArrayList<>();
    StringBuilder piece = new StringBuilder();
    for (Designator.Part part : designator.parts()) {
      piece.append(piece.isEmpty() ? "" : "%").append(part.written());
      for (int index = 0; index < part.subscripts().size(); index++) {
        spelling.add(index == 0 ? piece + "(" : ", ");
      }
      if (!part.subscripts().isEmpty()) {
        piece.replace(0, piece.length(), ")");
      }
    }
    spelling.add(piece.toString());
    int rank = spelling.size() - 1;
    // In cell(i)%x(j), it is the last subscript that has unit stride.
    boolean columnMajor = rank == 1 || designator.last().rank() != 1;
    String name = designator.parts().getLast().written();
    Home home = home(designator, rank);
    Optional<Long> value =
        home == Home.CONSTANT && designator.parts().size() == 1 && type.isInteger()
            ? Constants.valueOf(new Term.Name(name), locals.scope())
            : Optional.empty();
    Shape shape =
        rank == 0
            ? Shape.SCALAR
            : new Shape(rank, columnMajor, 0, Overlaps.mayBeStrided(designator));
    return new Variable(nextId++, name, type, shape, home, spelling, unboxed(value));
  }

  private Home home(Designator designator, int rank) {
    Symbol root = designator.root();
    if (locals.holds(root)) {
      return Home.NEST;
    }
    boolean whole = designator.parts().size() == 1;
    if (rank > 0) {
      return whole && !root.has(Attribute.POINTER) && !root.has(Attribute.OPTIONAL)
          ? Home.OUTSIDE
          : Home.REACHED;
    }
    if (root.has(Attribute.PARAMETER)) {
      return Home.CONSTANT;
    }
    boolean canBePrivate =
        whole
            && !root.is(Symbol.Definition.class)
            && root.equivalents().isEmpty()
            && !has(root, Attribute.NAMELIST)
            && !isThreadPrivate(root);
    return !mayBeAbsent(designator) && (canBePrivate || !assigned.contains(designator.symbols()))
        ? Home.OUTSIDE
        : Home.REACHED;
  }

  static boolean mayBeAbsent(Designator designator) {
    return designator.symbols().stream()
        .anyMatch(symbol -> MAY_BE_ABSENT.stream().anyMatch(symbol::has));
  }

  static boolean isThreadPrivate(Symbol symbol) {
    return symbol.has(Attribute.THREADPRIVATE)
        || symbol
            .commonBlock()
            .filter(block -> symbol.owner().marks(block, Attribute.THREADPRIVATE))
            .isPresent();
  }

  /** Also asks the nest's scopes, which can add some attributes to a host or module variable. */
  private boolean has(Symbol symbol, Attribute attribute) {
    return symbol.has(attribute)
        || locals.scope().outwards().anyMatch(outer -> outer.marks(symbol.name(), attribute));
  }

  private static OptionalLong unboxed(Optional<Long> value) {
    return value.map(OptionalLong::of).orElseGet(OptionalLong::empty);
  }
}
