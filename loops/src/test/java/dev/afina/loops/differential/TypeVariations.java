package dev.afina.loops.differential;

import static java.util.stream.Collectors.toSet;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Picks variables of a kernel that can take another type without harm to the original. */
final class TypeVariations {
  private final Dice dice;
  private final Kernel kernel;

  TypeVariations(Dice dice, Kernel kernel) {
    this.dice = dice;
    this.kernel = kernel;
  }

  Optional<Definition.Type> real(String name, Selector selector) {
    NumberType type = kernel.style().valueType();
    return kernel.style().isInteger()
        ? Optional.empty()
        : define(
            name, selector, type, type == NumberType.FLOAT ? NumberType.DOUBLE : NumberType.FLOAT);
  }

  /** Loops that were made for an unsigned counter are sound for any other, but not the reverse. */
  Optional<Definition.Type> integer(String name, Selector selector) {
    NumberType type = kernel.style().counterType();
    List<NumberType> others = new ArrayList<>(List.of(NumberType.INT, NumberType.LONG));
    if (type.isUnsigned()) {
      others.addAll(List.of(NumberType.UNSIGNED, NumberType.SIZE));
    }
    others.remove(type);
    return define(name, selector, type, dice.among(others));
  }

  private Optional<Definition.Type> define(
      String name, Selector selector, NumberType type, NumberType other) {
    List<Definition.Form> forms = new ArrayList<>(List.of(Definition.Form.values()));
    if (kernel.style().declaresInPlace()) {
      forms.remove(Definition.Form.IN_PLACE);
    }
    Definition.Form form = dice.among(forms);
    // A signed counter must not start from an unsigned one that has wrapped around.
    int share = type.isUnsigned() ? 100 : dice.among(List.of(50, 100));
    Set<String> variables = new HashSet<>();
    groups(type).stream().filter(_ -> dice.chance(share)).forEach(variables::addAll);
    if (variables.isEmpty()) {
      return Optional.empty();
    }
    boolean named =
        form == Definition.Form.DECLARATION || form == Definition.Form.SHARED_DECLARATION;
    boolean ofLiterals = named && type.isReal() && dice.chance(40);
    List<NumberType> types = dice.shuffled(List.of(type, other));
    return Optional.of(
        new Definition.Type(
            name, form, selector, types.getFirst(), types.getLast(), variables, ofLiterals));
  }

  /** The variables of {@code type}, in groups that must keep one type. */
  private List<Set<String>> groups(NumberType type) {
    List<Set<String>> groups = new ArrayList<>();
    kernel.body().stream()
        .flatMap(Statement::scalars)
        .filter(scalar -> scalar.type() == type)
        .distinct()
        .forEach(scalar -> groups.add(Set.of(scalar.name())));
    arrays(type)
        .filter(array -> !array.changes())
        .forEach(array -> groups.add(Set.of(array.name())));
    // The arrays that change may overlap, and the driver's procedures take one type each.
    if (kernel.statements().noneMatch(Statement.Call.class::isInstance)) {
      groups.add(arrays(type).filter(Array::changes).map(Array::name).collect(toSet()));
    }
    if (kernel.style().dialect() == Dialect.C && kernel.style().sizeType() == type) {
      groups.add(Set.of("n", "m", "p"));
    }
    return groups;
  }

  private Stream<Array> arrays(NumberType type) {
    return kernel.arrays().stream().filter(array -> array.type() == type);
  }
}
