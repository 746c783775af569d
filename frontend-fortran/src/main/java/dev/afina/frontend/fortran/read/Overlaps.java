package dev.afina.frontend.fortran.read;

import dev.afina.frontend.fortran.parse.Attribute;
import dev.afina.frontend.fortran.scope.Designator;
import dev.afina.frontend.fortran.scope.Symbol;
import dev.afina.ir.Overlap;
import dev.afina.ir.Variable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Fortran's rules on which variables may share storage. */
final class Overlaps {
  private Overlaps() {}

  /** The pairs that may share storage, of which the nest writes at least one. */
  static List<Overlap> among(Map<Variable, Designator> designators, Set<Variable> written) {
    List<Map.Entry<Variable, Designator>> all =
        designators.entrySet().stream()
            .filter(entry -> !entry.getValue().root().has(Attribute.PARAMETER))
            .toList();
    List<List<Symbol>> paths = all.stream().map(entry -> entry.getValue().path()).toList();
    List<Overlap> overlaps = new ArrayList<>();
    for (int index = 0; index < all.size(); index++) {
      Map.Entry<Variable, Designator> one = all.get(index);
      for (int later = index + 1; later < all.size(); later++) {
        Map.Entry<Variable, Designator> other = all.get(later);
        if ((written.contains(one.getKey()) || written.contains(other.getKey()))
            && mayShare(paths.get(index), paths.get(later))) {
          between(one.getKey(), one.getValue(), other.getKey(), other.getValue())
              .ifPresent(overlaps::add);
        }
      }
    }
    return overlaps;
  }

  private static Optional<Overlap> between(
      Variable first, Designator one, Variable second, Designator other) {
    if (byDeclaration(one.path(), other.path())) {
      return Optional.of(new Overlap(first, second, false));
    }
    if (!Types.partOf(first.type()).sameValuesAs(Types.partOf(second.type()))
        || !byAssociation(one.path(), other.path())) {
      return Optional.empty();
    }
    boolean testable =
        first.type().sameValuesAs(second.type()) && hasAddressRange(one) && hasAddressRange(other);
    return Optional.of(new Overlap(first, second, testable));
  }

  /** Whether two variables, of any types, may have a byte in common. */
  static boolean mayShare(List<Symbol> one, List<Symbol> other) {
    return byDeclaration(one, other) || byAssociation(one, other);
  }

  private static boolean byDeclaration(List<Symbol> one, List<Symbol> other) {
    int shared = Math.min(one.size(), other.size());
    Symbol first = one.getFirst();
    Symbol second = other.getFirst();
    if (first.equals(second)) {
      return one.subList(0, shared).equals(other.subList(0, shared));
    }
    // Two scopes may divide one common block differently, and equivalence may run on through it.
    boolean laidOutApart =
        first.owner().equals(second.owner())
            && first.commonBlock().isPresent()
            && second.commonBlock().isPresent();
    return first.has(Attribute.CRAY_POINTEE)
        || second.has(Attribute.CRAY_POINTEE)
        || first.equivalents().contains(second)
        || (!laidOutApart && !Collections.disjoint(commonBlocks(first), commonBlocks(second)));
  }

  private static List<String> commonBlocks(Symbol symbol) {
    if (symbol.equivalents().isEmpty()) {
      return symbol.commonBlock().map(List::of).orElse(List.of());
    }
    return Stream.concat(Stream.of(symbol), symbol.equivalents().stream())
        .flatMap(tied -> tied.commonBlock().stream())
        .toList();
  }

  private static boolean byAssociation(List<Symbol> one, List<Symbol> other) {
    if (!canBePointedAt(one) || !canBePointedAt(other)) {
      return false;
    }
    int shared =
        (int)
            IntStream.range(0, Math.min(one.size(), other.size()))
                .takeWhile(at -> one.get(at).equals(other.get(at)))
                .count();
    // Two components of one object never overlap, however the object itself was reached.
    return hasPointer(one.subList(shared, one.size()))
        || hasPointer(other.subList(shared, other.size()))
        || (shared == 0
            && (one.getFirst().has(Attribute.DUMMY) || other.getFirst().has(Attribute.DUMMY)));
  }

  private static boolean canBePointedAt(List<Symbol> path) {
    return path.getFirst().has(Attribute.TARGET) || hasPointer(path);
  }

  private static boolean hasPointer(List<Symbol> path) {
    for (Symbol symbol : path) {
      if (symbol.has(Attribute.POINTER)) {
        return true;
      }
    }
    return false;
  }

  /** Whether its elements lie between its first and its last, provided that it is contiguous. */
  private static boolean hasAddressRange(Designator designator) {
    List<Symbol> symbols = designator.symbols();
    return !designator.root().is(Symbol.Definition.class)
        && symbols.stream().noneMatch(symbol -> symbol.has(Attribute.OPTIONAL))
        && symbols.subList(0, symbols.size() - 1).stream().allMatch(symbol -> symbol.rank() == 0);
  }

  /** Whether an array may have any stride in memory, as after {@code p => a(n:1:-1)}. */
  static boolean mayBeStrided(Designator designator) {
    Symbol array = designator.last();
    return array.has(Attribute.ASSUMED_SHAPE)
        && !array.has(Attribute.ALLOCATABLE)
        && !array.has(Attribute.CONTIGUOUS);
  }

  static boolean goesThroughArrayOfPointers(Designator designator) {
    return hasPointer(
        designator.symbols().stream().dropWhile(symbol -> symbol.rank() == 0).skip(1).toList());
  }
}
