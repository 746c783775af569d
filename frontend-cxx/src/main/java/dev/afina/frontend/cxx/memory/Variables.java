package dev.afina.frontend.cxx.memory;

import dev.afina.frontend.c.names.TypeNames;
import dev.afina.ir.Expr.Access;
import dev.afina.ir.Shape;
import dev.afina.ir.Type;
import dev.afina.ir.Variable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Gives each way to a number its variable. */
public final class Variables {
  private final Hints hints;
  private final Map<List<Object>, Variable> byKey = new HashMap<>();
  private final Map<Variable, Place> places = new HashMap<>();
  private final Map<Variable, Place> inquiries = new HashMap<>();
  private int nextId = 1;

  public Variables(Hints hints) {
    this.hints = hints;
  }

  public int newId() {
    return nextId++;
  }

  /** A scalar that only the translation needs. */
  public Variable temporary(String name, Type type) {
    return Variable.scalar(newId(), name, type, Variable.Home.NEST);
  }

  /** Has a scalar of the nest keep the author's name for its type. */
  public Variable declared(Place scalar, Type type) {
    Variable variable = temporary(scalar.root().name(), type);
    byKey.put(keyOf(scalar), variable);
    return variable;
  }

  /** {@code place} holds a number. */
  public Access access(Place place) {
    Variable variable = byKey.computeIfAbsent(keyOf(place), _ -> create(place));
    // Of two overloads, one may return a reference.
    places.merge(variable, place, (known, other) -> known.hasAddress() ? known : other);
    return new Access(variable, place.subscripts());
  }

  /** The number of elements of a container, as a signed number. No nest changes it. */
  public Access sizeOf(Place container) {
    return inquiry(
        container, wrapped("long(", container.spelling(), ".size())"), "_size", Type.LONG);
  }

  /** Whether a pointer from outside is not null. */
  public Access isSet(Place pointer) {
    return inquiry(pointer, wrapped("(", pointer.spelling(), " != 0)"), "_is_set", Type.BOOLEAN);
  }

  private Access inquiry(Place container, List<String> spelling, String suffix, Type type) {
    Variable size =
        byKey.computeIfAbsent(
            List.of(container.root(), spelling),
            _ ->
                new Variable(
                    newId(),
                    nameOf(container) + suffix,
                    type,
                    new Shape(spelling.size() - 1, false, 0),
                    container.subscripts().isEmpty() && container.isAlwaysReached()
                        ? Variable.Home.OUTSIDE
                        : Variable.Home.REACHED,
                    spelling,
                    OptionalLong.empty()));
    inquiries.put(size, container);
    return new Access(size, container.subscripts());
  }

  public List<Variable> outerScalars() {
    return places.keySet().stream()
        .filter(variable -> variable.rank() == 0 && variable.home() != Variable.Home.NEST)
        .toList();
  }

  public boolean isInquiry(Variable variable) {
    return inquiries.containsKey(variable);
  }

  /** Empty for an inquiry and a temporary. */
  public Optional<Place> placeOf(Variable variable) {
    return Optional.ofNullable(places.get(variable));
  }

  /** The way that the spelling of {@code variable} takes. */
  public Optional<Place> wayTo(Variable variable) {
    return placeOf(variable).or(() -> Optional.ofNullable(inquiries.get(variable)));
  }

  /** What stands for {@code place} in the {@link Hints}. */
  public static List<Object> keyOf(Place place) {
    return List.of(place.root(), place.spelling());
  }

  private Variable create(Place place) {
    Type type = place.type().number().orElseThrow();
    List<String> spelling = place.spelling();
    if (place.root() instanceof Root.Local) {
      String name =
          Stream.concat(
                  Stream.of(place.root().name()), place.steps().stream().flatMap(Variables::nameIn))
              .collect(Collectors.joining("_"));
      return spelling.size() == 1
          ? temporary(name, type)
          : new Variable(
              newId(),
              name,
              type,
              new Shape(spelling.size() - 1, false, 0),
              Variable.Home.NEST,
              List.of(),
              OptionalLong.empty());
    }
    boolean isNamed =
        place.steps().isEmpty() && place.root() instanceof Root.Outer outer && outer.isPlain();
    boolean isOutside =
        isNamed
            || (place.isAlwaysReached()
                && (spelling.size() > 1 || !hints.holds(Hints.Fact.CHANGES, keyOf(place))));
    return new Variable(
        newId(),
        nameOf(place),
        type,
        shapeOf(place),
        isOutside ? Variable.Home.OUTSIDE : Variable.Home.REACHED,
        place.type().isEnum()
            ? wrapped("static_cast<" + new TypeNames(Long.SIZE).of(type) + ">(", spelling, ")")
            : spelling,
        place.steps().isEmpty() && place.root() instanceof Root.Outer outer
            ? outer.value()
            : OptionalLong.empty());
  }

  private static List<String> wrapped(String before, List<String> pieces, String after) {
    List<String> all = new ArrayList<>(pieces);
    all.set(0, before + all.getFirst());
    all.add(all.removeLast() + after);
    return all;
  }

  private static String nameOf(Place place) {
    return place.steps().stream()
        .flatMap(Variables::nameIn)
        .reduce(place.root().name(), (_, later) -> later);
  }

  private static Stream<String> nameIn(Step step) {
    return Stream.of(
            switch (step) {
              case Step.Field field -> field.declaration().name();
              case Step.Accessor call -> call.name();
              default -> "";
            })
        .filter(name -> name.matches("\\w+"));
  }

  private Shape shapeOf(Place place) {
    List<Step.Mapping> mappings = place.accessors().map(Step.Accessor::mapping).toList();
    int rank = place.subscripts().size();
    if (mappings.contains(Step.Mapping.UNKNOWN)) {
      return new Shape(rank, false, 0);
    }
    boolean isComputed = mappings.stream().anyMatch(mapping -> mapping != Step.Mapping.DIRECT);
    int anyLevels = pointerLevels(place, _ -> true);
    if (isComputed && anyLevels == 0) {
      return new Shape(rank, mappings.contains(Step.Mapping.COLUMN_MAJOR), 0, false, true);
    }
    boolean hasRows =
        isComputed
            || pointerLevels(place, owner -> owner != Step.Owner.CONTAINER) > 0
            || hints.holds(Hints.Fact.HAS_ROWS, keyOf(place));
    return new Shape(rank, false, hasRows ? anyLevels : 0);
  }

  /**
   * Whether its rows lie in containers of their own, and so cannot overlap, but are not in one
   * piece.
   */
  boolean hasScatteredRows(Variable variable) {
    return !variable.shape().mayOverlapItself()
        && placeOf(variable).filter(place -> pointerLevels(place, _ -> true) > 0).isPresent();
  }

  /** How many subscripts come before the last pointer whose owner {@code counts}. */
  private static int pointerLevels(Place place, Predicate<Step.Owner> counts) {
    int levels = 0;
    int subscripts = 0;
    for (Step step : place.steps()) {
      boolean isDirect =
          step instanceof Step.Accessor call && call.mapping() == Step.Mapping.DIRECT;
      int before = subscripts;
      for (Step part : step instanceof Step.Accessor call ? call.hidden() : List.of(step)) {
        Step.Owner owner =
            part instanceof Step.Pointee pointee
                ? pointee.owner()
                : part instanceof Step.Target target ? target.owner() : Step.Owner.ACCESSOR;
        if (owner != Step.Owner.ACCESSOR && counts.test(owner)) {
          levels = before;
        }
        before += isDirect ? part.subscripts().size() : 0;
      }
      subscripts += step.subscripts().size();
    }
    return levels;
  }
}
