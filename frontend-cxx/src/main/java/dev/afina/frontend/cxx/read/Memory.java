package dev.afina.frontend.cxx.read;

import dev.afina.frontend.cxx.clang.Cursor;
import dev.afina.frontend.cxx.clang.CxxType;
import dev.afina.frontend.cxx.clang.Kind;
import dev.afina.frontend.cxx.memory.Hints;
import dev.afina.frontend.cxx.memory.Place;
import dev.afina.frontend.cxx.memory.Root;
import dev.afina.frontend.cxx.memory.Step;
import dev.afina.frontend.cxx.memory.Value;
import dev.afina.frontend.cxx.memory.Variables;
import dev.afina.frontend.cxx.source.LocalUses;
import dev.afina.ir.Expr;
import dev.afina.ir.Expr.Access;
import dev.afina.ir.Expr.Binary;
import dev.afina.ir.MissedReason;
import dev.afina.ir.Node.Assign;
import dev.afina.ir.Node.Declare;
import dev.afina.ir.Operator;
import dev.afina.ir.Type;
import dev.afina.transform.Lists;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * Loads, stores and the ways through pointers. The nest's own pointers have no variables: each is
 * known by where it points.
 */
final class Memory {

  /**
   * What a pointer or a reference of the nest holds, and in how many branches and loops it got
   * that.
   */
  private record Cell(Value value, int depth) {}

  private final Reading reading;
  private final Map<List<Object>, Cell> cells = new HashMap<>();
  private final Map<Cursor, Root> outer = new HashMap<>();
  private int depth;

  Memory(Reading reading) {
    this.reading = reading;
  }

  /** What {@code code} stores in a pointer is not known after it. */
  void conditionally(Runnable code) {
    depth++;
    try {
      code.run();
    } finally {
      depth--;
      cells.values().removeIf(cell -> cell.depth() > depth);
    }
  }

  /** An object of the nest, not yet initialized. */
  Place allocate(String name, CxxType type, Cursor source) {
    Place place =
        new Place(
            new Root.Local(
                reading.variables.newId(), name.matches("\\w+") ? name : "value", source),
            List.of(),
            type);
    declareArrays(place, List.of(), source);
    return place;
  }

  private void declareArrays(Place place, List<Integer> extents, Cursor source) {
    CxxType type = place.type();
    if (type.isVolatile()) {
      throw source.refuse(MissedReason.VOLATILE);
    }
    if (type.isArray() && type.length() > 0 && type.length() <= Integer.MAX_VALUE) {
      declareArrays(
          place.then(new Step.Element(Arithmetic.ZERO), type.element()),
          Lists.append(extents, (int) type.length()),
          source);
    } else if (type.number().isPresent()) {
      if (!extents.isEmpty()) {
        reading.add(
            new Declare(
                reading.variables.access(place).variable(),
                extents,
                Optional.empty(),
                source.origin()));
      }
    } else if (type.isPointer() || type.isReference()) {
      if (!extents.isEmpty()) {
        throw source.refuse(MissedReason.LOCAL_STORAGE);
      }
    } else if (type.isClass() && !type.isArray()) {
      Lifetimes.checkPlain(type, source);
      type.fields().forEach(field -> declareArrays(member(place, field, source), extents, source));
    } else {
      throw source.refuse(MissedReason.LOCAL_STORAGE);
    }
  }

  /** A variable that is declared before the nest. */
  Optional<Place> outer(Cursor declaration, Cursor use) {
    if (declaration.isThreadLocal()) {
      throw use.refuse(MissedReason.VOLATILE);
    }
    Optional<Root> root = Optional.ofNullable(outer.get(declaration)).or(() -> rootOf(declaration));
    root.ifPresent(found -> outer.put(declaration, found));
    return root.map(found -> dereferenced(new Place(found, List.of(), declaration.type()), use));
  }

  private Optional<Root> rootOf(Cursor declaration) {
    boolean isLocal = declaration.owner().filter(owner -> owner.kind().isFunction()).isPresent();
    LocalUses uses = reading.facts.uses();
    Optional<String> spelling =
        isLocal
            ? Optional.of(declaration.name()).filter(_ -> reading.names.isVisible(declaration))
            : reading.names.ofGlobal(declaration);
    boolean isConstant =
        declaration.type().isConst()
            || (isLocal && !declaration.isGlobal() && !uses.isModified(declaration));
    OptionalLong value =
        isConstant
                && declaration.is(Kind.VARIABLE)
                && declaration.type().number().filter(Type::isInteger).isPresent()
            ? declaration
                .definition()
                .or(() -> Optional.of(declaration))
                .flatMap(Cursor::initializer)
                .map(Cursor::integer)
                .orElse(OptionalLong.empty())
            : OptionalLong.empty();
    // A lambda reaches what it captures through its closure.
    boolean isCaptured =
        isLocal
            && !declaration.isGlobal()
            && reading
                .nest
                .outwards()
                .anyMatch(
                    each -> each.is(Kind.LAMBDA) && !each.span().contains(declaration.span()));
    boolean isExposed =
        !(declaration.type().isConst() && declaration.type().number().isPresent())
            && (!isLocal || uses.isExposed(declaration, reading.region));
    return spelling.map(name -> new Root.Outer(declaration, name, !isCaptured, isExposed, value));
  }

  /** What a reference at {@code place} refers to; or else {@code place}. */
  private Place dereferenced(Place place, Cursor use) {
    if (!place.type().isReference()) {
      return place;
    }
    return place.root() instanceof Root.Local
        ? place(cellAt(place, use), place.type().element(), use)
        : place.then(new Step.Target(Step.Owner.UNKNOWN, true), place.type().element());
  }

  /** The member itself, even if it is a reference. */
  Place member(Place object, Cursor field, Cursor use) {
    if (field.isBitField()
        || field.name().isEmpty()
        || field
            .owner()
            .filter(owner ->
                owner.is(Kind.UNION)
                    || (owner.isAnonymous() && !owner.type().isSameClassAs(object.type())))
            .isPresent()) {
      throw use.refuse(MissedReason.UNSUPPORTED_TYPE);
    }
    return object.then(
        new Step.Field(
            field,
            reading.names.ofMember(field, object.type()),
            object.root() instanceof Root.Local
                || reading.names.isAccessible(field, object.type())),
        field.type());
  }

  Place field(Place object, Cursor field, Cursor use) {
    return dereferenced(member(object, field, use), use);
  }

  /** {@code value} as an object, which is a temporary if need be. */
  Place place(Value value, CxxType type, Cursor use) {
    if (value instanceof Place place) {
      return place;
    }
    Place temporary = allocate("value", type, use);
    store(temporary, value, use);
    return temporary;
  }

  Expr number(Value value, Cursor use) {
    return switch (value) {
      case Value.Scalar(Expr number) -> number;
      case Place place when place.type().isVolatile() -> throw use.refuse(MissedReason.VOLATILE);
      case Place place when place.type().number().isPresent() -> reading.variables.access(place);
      default -> throw use.refuse(MissedReason.UNSUPPORTED_TYPE);
    };
  }

  /** The element that a pointer, an iterator or an array stands for. */
  Place pointee(Value value, Cursor use) {
    return switch (value) {
      case Value.Pointer(Place element) -> element;
      case Place array when array.type().isArray() ->
          array.then(new Step.Element(Arithmetic.ZERO), array.type().element());
      case Place pointer when pointer.type().isPointer() && !pointer.type().isVolatile() ->
          pointer.root() instanceof Root.Local
              ? pointee(cellAt(pointer, use), use)
              : pointer.then(
                  new Step.Pointee(Arithmetic.ZERO, Step.Owner.UNKNOWN), pointer.type().element());
      default -> throw use.refuse(MissedReason.UNSUPPORTED_TYPE);
    };
  }

  /** As {@code *} and {@code ->} give it. One object behind a pointer needs no subscript. */
  Place target(Value pointer, Cursor use) {
    Place element = pointee(pointer, use);
    if (element.type().isClass()
        && !element.steps().isEmpty()
        && element
            .steps()
            .getLast()
            .equals(new Step.Pointee(Arithmetic.ZERO, Step.Owner.UNKNOWN))) {
      return new Place(
              element.root(),
              element.steps().subList(0, element.steps().size() - 1),
              element.type())
          .then(new Step.Target(Step.Owner.UNKNOWN, false), element.type());
    }
    return element;
  }

  Place moved(Place element, Operator direction, Expr count, Cursor use) {
    Expr index = reading.index(count);
    if (element.offset().equals(Optional.of(Arithmetic.ZERO)) && direction == Operator.ADD) {
      return element.at(index);
    }
    return index.equals(Arithmetic.ZERO)
        ? element
        : element.at(
            Arithmetic.inLong(
                direction,
                element.offset().orElseThrow(() -> use.refuse(MissedReason.UNSUPPORTED)),
                index));
  }

  /** How many elements {@code end} is past {@code start}. */
  Expr distance(Place start, Place end, Cursor use) {
    if (!start.sharesArrayWith(end)) {
      throw use.refuse(MissedReason.UNSUPPORTED);
    }
    return Arithmetic.inLong(
        Operator.SUBTRACT, end.offset().orElseThrow(), start.offset().orElseThrow());
  }

  /** {@code place}, in a form that later statements do not move. */
  Place held(Place place) {
    return place.mapSubscripts(subscript -> reading.held(subscript, "at"));
  }

  /** {@code value} as it is now, apart from the object that holds it. */
  Value loaded(Value value, Cursor use) {
    if (value instanceof Place place && place.type().number().isPresent()) {
      return new Value.Scalar(number(place, use));
    }
    return value instanceof Place place && place.type().isPointer()
        ? new Value.Pointer(pointee(place, use))
        : value;
  }

  /** Assigns a number or a pointer, or binds a reference member. */
  void store(Place target, Value value, Cursor use) {
    if (target.type().number().isPresent()) {
      update(target, Optional.empty(), number(value, use), use);
    } else if (!(target.root() instanceof Root.Local local)) {
      throw MissedReason.POINTER_ASSIGNED.at(use.origin(), String.join("", target.spelling()));
    } else if (target.type().isReference()) {
      if (!(value instanceof Place referent)) {
        throw use.refuse(MissedReason.UNSUPPORTED);
      }
      cells.put(Variables.keyOf(target), new Cell(held(referent), depth));
    } else if (value.equals(Value.NULL)) {
      cells.remove(Variables.keyOf(target));
    } else {
      point(target, local, pointee(value, use), use);
    }
  }

  void update(Place target, Optional<Operator> operator, Expr value, Cursor use) {
    Access element = (Access) number(target, use);
    if (!(target.root() instanceof Root.Local) && !target.hasAddress()) {
      throw target.type().isEnum()
          ? use.refuse(MissedReason.UNSUPPORTED_TYPE)
          : MissedReason.PRIVATE_MEMBER.at(use.origin(), element.variable().name());
    }
    if (reading.fixed.contains(element.variable())) {
      throw MissedReason.LOOP_CONTROL_ASSIGNED.at(use.origin(), element.variable().name());
    }
    // A byte behind a raw pointer may be a part of any other pointer.
    if (element.type().bits() == Byte.SIZE
        && element.type().isInteger()
        && !target.steps().isEmpty()
        && target.steps().getLast() instanceof Step.Pointee(_, Step.Owner owner)
        && owner != Step.Owner.CONTAINER) {
      throw use.refuse(MissedReason.UNSUPPORTED_TYPE);
    }
    Type type = element.type();
    if (type.kind() == Type.Kind.BOOLEAN) {
      reading.assign(
          element,
          Arithmetic.converted(
              operator
                  .<Expr>map(update ->
                      new Binary(update, element, value, Arithmetic.common(type, value.type())))
                  .orElse(value),
              type));
    } else {
      reading.add(new Assign(element, operator, value, reading.statement.origin()));
    }
  }

  /** A pointer that moves along one array gets a variable for its offset. */
  private void point(Place pointer, Root.Local root, Place element, Cursor use) {
    List<Object> key = Variables.keyOf(pointer);
    List<Object> subject = List.of(root.source(), pointer.spelling());
    Cell old = cells.get(key);
    boolean steps = reading.hints.holds(Hints.Fact.STEPS, subject) && element.offset().isPresent();
    if (old != null && old.depth() < depth) {
      Place from = pointee(old.value(), use);
      if (!steps || !from.sharesArrayWith(element)) {
        reading.hints.learn(Hints.Fact.STEPS, subject);
        throw MissedReason.POINTER_ASSIGNED.at(use.origin(), root.name());
      }
      reading.assign(from.offset().orElseThrow(), element.offset().orElseThrow());
    } else if (steps) {
      Access offset = Access.of(reading.variables.temporary(root.name() + "_at", Type.LONG));
      Place array = held(element.at(Arithmetic.ZERO));
      reading.assign(offset, element.offset().orElseThrow());
      cells.put(key, new Cell(new Value.Pointer(array.at(offset)), depth));
    } else {
      cells.put(key, new Cell(new Value.Pointer(held(element)), depth));
    }
  }

  private Value cellAt(Place pointer, Cursor use) {
    return Optional.ofNullable(cells.get(Variables.keyOf(pointer)))
        .map(Cell::value)
        .orElseThrow(() -> MissedReason.POINTER_ASSIGNED.at(use.origin(), pointer.root().name()));
  }
}
