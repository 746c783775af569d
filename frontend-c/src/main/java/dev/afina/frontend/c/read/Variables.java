package dev.afina.frontend.c.read;

import dev.afina.frontend.c.memory.Place;
import dev.afina.frontend.c.names.CTypes;
import dev.afina.frontend.c.pragma.Pragmas;
import dev.afina.ir.Expr;
import dev.afina.ir.MissedReason;
import dev.afina.ir.Shape;
import dev.afina.ir.Type;
import dev.afina.ir.Variable;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.Stream;
import org.eclipse.cdt.core.dom.ast.IASTFieldDeclarator;
import org.eclipse.cdt.core.dom.ast.IASTForStatement;
import org.eclipse.cdt.core.dom.ast.IASTNode;
import org.eclipse.cdt.core.dom.ast.IBinding;
import org.eclipse.cdt.core.dom.ast.IVariable;

/** Gives each access path in a nest one {@link Variable}. */
final class Variables {
  private record Key(IVariable base, String outline) {}

  private final NestScope scope;
  private final Pragmas pragmas;
  private final Map<Key, Variable> byOutline = new HashMap<>();
  private final Map<Key, Variable> nullTests = new HashMap<>();
  private final Map<String, Variable> constants = new HashMap<>();
  private final Map<String, Variable> added = new HashMap<>();
  private final Map<IASTForStatement, Variable> counters = new HashMap<>();
  private final Map<Variable, Place> places = new HashMap<>();
  private final Map<IBinding, Variable> scalars = new HashMap<>();
  private int nextId;
  private boolean takesThreadPrivates;

  Variables(NestScope scope, Pragmas pragmas) {
    this.scope = scope;
    this.pragmas = pragmas;
  }

  /** For a reader that then keeps each access on its thread. */
  Variables withThreadPrivates() {
    takesThreadPrivates = true;
    return this;
  }

  boolean hasThreadPrivates() {
    return places.values().stream()
        .anyMatch(place -> pragmas.isThreadPrivate(place.base().getName()));
  }

  /** The access to {@code place}, which is written as {@code node}. */
  Expr.Access access(Place place, IASTNode node) {
    Variable variable =
        byOutline.computeIfAbsent(new Key(place.base(), place.outline()), _ -> create(place, node));
    return new Expr.Access(variable, place.subscripts());
  }

  /**
   * A truth value for "the pointer at {@code place} is not null". It is printed as the pointer
   * itself, which is right in any condition and in an assignment to a {@code _Bool}.
   */
  Expr.Access nonNull(Place place, IASTNode node) {
    check(place, node);
    Variable variable =
        nullTests.computeIfAbsent(
            new Key(place.base(), place.outline()),
            _ -> create(place, new Type(Type.Kind.BOOLEAN, Byte.SIZE, "")));
    return new Expr.Access(variable, place.subscripts());
  }

  /** A named constant, which another build may give another value. */
  Expr.Access constant(String name, String spelling, Type type, OptionalLong value) {
    return Expr.Access.of(
        constants.computeIfAbsent(
            spelling,
            _ ->
                new Variable(
                    nextId++,
                    name,
                    type,
                    Shape.SCALAR,
                    Variable.Home.CONSTANT,
                    List.of(spelling),
                    value)));
  }

  /** A scalar that Afina declares before the nest, and that therefore has no aliases. */
  Variable unstored(String name, Type type) {
    return added.computeIfAbsent(
        name, _ -> Variable.scalar(nextId++, name, type, Variable.Home.OUTSIDE));
  }

  /** A scalar of the nest that the author has no name for. */
  Variable local(String name, Type type) {
    return Variable.scalar(nextId++, name, type, Variable.Home.NEST);
  }

  /** A new counter for a countdown {@code loop}. It stays one above the author's index. */
  Variable counterFor(IASTForStatement loop, Variable index) {
    return counters.computeIfAbsent(
        loop,
        _ -> {
          Set<String> taken = scope.declarations().takenAt(loop);
          String name =
              Stream.iterate(index.name() + "_end", stem -> stem + "_")
                  .filter(free -> !taken.contains(free.toLowerCase(Locale.ROOT)))
                  .findFirst()
                  .orElseThrow();
          return Variable.scalar(nextId++, name, index.type(), Variable.Home.NEST);
        });
  }

  /** One of the accesses to {@code variable}; empty for a constant, and for what Afina adds. */
  Optional<Place> placeOf(Variable variable) {
    return Optional.ofNullable(places.get(variable));
  }

  /** A view of the variables that are plain names, by their declarations. */
  Map<IBinding, Variable> scalars() {
    return Collections.unmodifiableMap(scalars);
  }

  private Variable create(Place place, IASTNode node) {
    check(place, node);
    Type type =
        scope
            .types()
            .of(place.type(), place.lastName())
            .orElseThrow(() -> scope.refuse(MissedReason.UNSUPPORTED_TYPE, node));
    Variable variable = create(place, type);
    if (place instanceof Place.Named) {
      scalars.put(place.base(), variable);
    }
    return variable;
  }

  private Variable create(Place place, Type type) {
    int pointerLevels =
        place.pointers().isEmpty() ? 0 : place.pointers().getLast().subscripts().size();
    Shape shape = new Shape(place.subscripts().size(), false, pointerLevels);
    List<String> spelling = List.of(place.outline().split("(?<=\\[)", -1));
    Variable variable =
        new Variable(
            nextId++,
            place.lastName().getName(),
            type,
            shape,
            homeOf(place),
            spelling,
            OptionalLong.empty());
    places.put(variable, place);
    return variable;
  }

  private void check(Place place, IASTNode node) {
    IVariable base = place.base();
    if (CTypes.isUnknown(place.type())
        || scope.facts().escapes().mayBeShadowed(base, scope.root())) {
      throw scope.file().unknown(node, place.lastName().getName());
    }
    if ((!takesThreadPrivates && pragmas.isThreadPrivate(base.getName()))
        || place.prefixes().stream().anyMatch(step -> CTypes.isVolatile(step.type()))) {
      throw scope.refuse(MissedReason.VOLATILE, node);
    }
    if (scope.types().isReshaped(base)
        || scope.types().isReshaped(place.lastName())
        || scope.declarations().of(place.lastName()).stream()
            .anyMatch(name -> name.getParent() instanceof IASTFieldDeclarator)) {
      throw scope.refuse(MissedReason.UNSUPPORTED_TYPE, node);
    }
  }

  private Variable.Home homeOf(Place place) {
    if (scope.declares(place.base())) {
      return Variable.Home.NEST;
    }
    return place.prefixes().stream()
            .allMatch(step -> step instanceof Place.Named || step instanceof Place.Element)
        ? Variable.Home.OUTSIDE
        : Variable.Home.REACHED;
  }
}
