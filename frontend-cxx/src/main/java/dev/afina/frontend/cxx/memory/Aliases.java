package dev.afina.frontend.cxx.memory;

import dev.afina.frontend.cxx.clang.Kind;
import dev.afina.ir.Type;
import dev.afina.ir.Variable;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Says which variables may share storage. A member, an element of an array and an element of a
 * container each belong to one object, so two ways can meet only if they end alike.
 */
public record Aliases(Variables variables, boolean hasStrictAliasing) {

  /** What is known of two variables. */
  public sealed interface Relation {}

  /** They share nothing. */
  public record Apart() implements Relation {}

  /** They share nothing if two objects differ, as {@code test} says. */
  public record ApartIf(String test) implements Relation {}

  /** Only the addresses of their elements can tell, if those are {@code testable}. */
  public record Unknown(boolean testable) implements Relation {}

  public Relation between(Variable one, Variable other) {
    return between(one, other, false);
  }

  public Relation between(Variable one, Variable other, boolean comparesObjects) {
    Place first = variables.placeOf(one).orElse(null);
    Place second = variables.placeOf(other).orElse(null);
    if (first == null
        || second == null
        || first.root() instanceof Root.Local
        || second.root() instanceof Root.Local
        || isComputedValue(first)
        || isComputedValue(second)
        || (hasStrictAliasing && !mayBeOneType(one.type(), other.type()))) {
      return new Apart();
    }
    Relation unknown = new Unknown(first.hasAddress() && second.hasAddress());
    if (!one.type().sameValuesAs(other.type())) {
      return isUnreachable(first) || isUnreachable(second) ? new Apart() : unknown;
    }
    List<Step> own = first.expanded();
    List<Step> others = second.expanded();
    int shared = 0;
    boolean isContained = false;
    for (; isPart(own, shared) && isPart(others, shared); shared++) {
      Step step = own.reversed().get(shared);
      Step counterpart = others.reversed().get(shared);
      if (!isAlike(step, counterpart)) {
        boolean areSiblings =
            step instanceof Step.Field a
                && counterpart instanceof Step.Field b
                && a.declaration().owner().equals(b.declaration().owner());
        return areSiblings || !(mayBeCast(own) || mayBeCast(others)) ? new Apart() : unknown;
      }
      isContained |= step instanceof Step.Pointee || step instanceof Step.Target;
    }
    if (differInFixedSubscript(first, second)) {
      return new Apart();
    }
    boolean isWhole = shared == own.size();
    boolean isOtherWhole = shared == others.size();
    if (isWhole && isOtherWhole) {
      return first.root().equals(second.root()) ? unknown : new Apart();
    }
    if ((isWhole && isPart(others, shared))
        || (isOtherWhole && isPart(own, shared))
        || (!first.root().equals(second.root())
            && (isUnreachable(first) || isUnreachable(second)))) {
      return new Apart();
    }
    return isContained && comparesObjects
        ? identityTest(first, second, shared).<Relation>map(ApartIf::new).orElse(unknown)
        : unknown;
  }

  /** Whether a test of addresses needs the rows of {@code variable} one by one. */
  public boolean needsRows(Variable variable) {
    return variables.hasScatteredRows(variable);
  }

  /**
   * Whether the two lie in different elements of one array, as {@code flux[0]} and {@code flux[1]}
   * do.
   */
  private static boolean differInFixedSubscript(Place one, Place other) {
    for (int at = 0;
        one.root().equals(other.root()) && at < Math.min(one.steps().size(), other.steps().size());
        at++) {
      Step own = one.steps().get(at);
      if (!own.equals(other.steps().get(at)) || !own.subscripts().isEmpty()) {
        int length = at + 1;
        return own instanceof Step.Fixed first
            && other.steps().get(at) instanceof Step.Fixed second
            && (first.subscript() + second.subscript()).matches("\\d+")
            && !first.subscript().equals(second.subscript())
            && Stream.of(one, other)
                .map(place ->
                    new Place(
                            place.root(),
                            place.steps().subList(length, place.steps().size()),
                            place.type())
                        .expanded())
                .allMatch(
                    rest -> IntStream.range(0, rest.size()).allMatch(later -> isPart(rest, later)));
      }
    }
    return false;
  }

  private static boolean isComputedValue(Place place) {
    return place.accessors().anyMatch(call -> call.hidden().isEmpty());
  }

  private static boolean mayBeOneType(Type one, Type other) {
    return Math.min(one.bits(), other.bits()) == Byte.SIZE
        || (one.rounds() == other.rounds() && partBits(one) == partBits(other));
  }

  private static int partBits(Type type) {
    return type.kind() == Type.Kind.COMPLEX ? type.bits() / 2 : type.bits();
  }

  /**
   * Whether the step that has {@code later} ones after it leads to a part of the object before it.
   */
  private static boolean isPart(List<Step> steps, int later) {
    return later < steps.size()
        && switch (steps.reversed().get(later)) {
          case Step.Pointee pointee -> pointee.owner() == Step.Owner.CONTAINER;
          case Step.Target target -> target.owner() == Step.Owner.CONTAINER;
          default -> true;
        };
  }

  /** Programs cast an array of numbers to one of rows or of structures. */
  private static boolean mayBeCast(List<Step> steps) {
    return steps.reversed().stream()
        .filter(step -> !(step instanceof Step.Field || step instanceof Step.Element))
        .limit(1)
        .anyMatch(
            step -> step instanceof Step.Pointee pointee && pointee.owner() == Step.Owner.UNKNOWN);
  }

  private static boolean isAlike(Step one, Step other) {
    if (one instanceof Step.Field field) {
      return other instanceof Step.Field second && field.declaration().equals(second.declaration());
    }
    return !(other instanceof Step.Field)
        && one instanceof Step.Element == other instanceof Step.Element;
  }

  /**
   * Whether only its own name leads there: a local whose address stays unknown, or the target of a
   * restrict pointer.
   */
  private static boolean isUnreachable(Place place) {
    List<Step> steps = place.expanded();
    if (!(place.root() instanceof Root.Outer outer)) {
      return false;
    }
    boolean isRestrict =
        outer.declaration().type().isRestrict()
            && outer.declaration().is(Kind.PARAMETER)
            && !outer.isExposed()
            && !steps.isEmpty();
    return (isRestrict || !outer.isExposed())
        && steps.stream()
            .skip(isRestrict ? 1 : 0)
            .allMatch(step -> step instanceof Step.Field || step instanceof Step.Element);
  }

  /**
   * Compares the innermost two objects that the nest can name, and to which the {@code shared}
   * steps belong.
   */
  private static Optional<String> identityTest(Place first, Place second, int shared) {
    boolean isContained = false;
    for (int later = 1; later <= shared; later++) {
      Step step = first.expanded().reversed().get(later - 1);
      isContained |= step instanceof Step.Pointee || step instanceof Step.Target;
      Optional<Place> own = without(first, later);
      Optional<Place> other = without(second, later);
      if (isContained && own.isPresent() && other.isPresent()) {
        return Optional.of(
                "(__builtin_addressof(%s) != __builtin_addressof(%s))"
                    .formatted(own.get().spelling().getFirst(), other.get().spelling().getFirst()))
            .filter(_ ->
                own.get().type().isSameClassAs(other.get().type())
                    && !own.get().spelling().equals(other.get().spelling()));
      }
    }
    return Optional.empty();
  }

  private static Optional<Place> without(Place place, int later) {
    return IntStream.range(0, place.steps().size())
        .mapToObj(place::prefix)
        .filter(prefix ->
            prefix.expanded().size() == place.expanded().size() - later
                && prefix.subscripts().isEmpty()
                && followsNoPointerTwice(prefix))
        .findFirst();
  }

  /**
   * The test may run where the original reads nothing, so it may compute an address from a null
   * pointer, but not load from there.
   */
  private static boolean followsNoPointerTwice(Place place) {
    return place.expanded().stream()
        .skip(place.root() instanceof Root.This ? 1 : 0)
        .dropWhile(step ->
            !(step instanceof Step.Pointee
                || (step instanceof Step.Target target && !target.isReference())))
        .skip(1)
        .allMatch(Step.Field.class::isInstance);
  }
}
