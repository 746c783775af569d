package dev.afina.frontend.fortran.read;

import dev.afina.frontend.fortran.parse.Attribute;
import dev.afina.frontend.fortran.parse.Names;
import dev.afina.frontend.fortran.parse.Specification;
import dev.afina.frontend.fortran.parse.TypeSpec;
import dev.afina.frontend.fortran.scope.DeclaredType;
import dev.afina.frontend.fortran.scope.Scope;
import dev.afina.frontend.fortran.scope.Symbol;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Whether a name of one procedure can stand for the same thing in another. */
final class SharedNames {
  private SharedNames() {}

  /**
   * Two procedures that include one file have a symbol each for its constants and common blocks.
   */
  static boolean meansTheSame(String name, Scope from, Scope to) {
    Symbol one = from.resolve(name);
    Symbol other = to.resolve(name);
    return one.equals(other) || areEqualConstants(one, other) || areOneMember(one, other);
  }

  private static boolean areEqualConstants(Symbol one, Symbol other) {
    return one.has(Attribute.PARAMETER)
        && other.has(Attribute.PARAMETER)
        && one.value().isPresent()
        && one.value().equals(other.value())
        && areDeclaredAlike(one, other)
        && allMeanTheSame(one.value().orElseThrow().names(), one, other);
  }

  private static boolean areOneMember(Symbol one, Symbol other) {
    if (one.commonBlock().isEmpty()
        || !one.commonBlock().equals(other.commonBlock())
        || !one.name().equals(other.name())) {
      return false;
    }
    List<String> before = membersUpTo(one);
    return before.equals(membersUpTo(other))
        && before.contains(one.name())
        && before.stream()
            .allMatch(
                name -> areDeclaredAlike(one.owner().resolve(name), other.owner().resolve(name)));
  }

  private static List<String> membersUpTo(Symbol member) {
    String block = member.commonBlock().orElseThrow();
    List<String> all =
        member.owner().steps().stream()
            .flatMap(step ->
                step.syntax() instanceof Specification.Common common
                    ? common.blocks().getOrDefault(block, List.of()).stream()
                    : Stream.empty())
            .map(entity -> Names.key(entity.name()))
            .toList();
    return all.subList(0, all.indexOf(member.name()) + 1);
  }

  private static boolean areDeclaredAlike(Symbol one, Symbol other) {
    Optional<TypeSpec> type = one.type().map(DeclaredType::spec);
    Set<String> names = Names.in(String.join(",", one.dimensions()));
    type.flatMap(TypeSpec::kind).ifPresent(kind -> names.addAll(kind.names()));
    return type.filter(spec -> spec.family() != TypeSpec.Family.DERIVED).isPresent()
        && type.equals(other.type().map(DeclaredType::spec))
        && one.dimensions().equals(other.dimensions())
        && Stream.of(one, other)
            .noneMatch(symbol ->
                symbol.is(Symbol.Definition.class)
                    || symbol.has(Attribute.VOLATILE)
                    || symbol.has(Attribute.POINTER)
                    || symbol.owner().file().variesByBuild())
        && allMeanTheSame(names, one, other);
  }

  private static boolean allMeanTheSame(Set<String> names, Symbol one, Symbol other) {
    return names.stream()
        .allMatch(name ->
            (one.owner().declared(name).isEmpty() && other.owner().declared(name).isEmpty())
                || (!name.equals(one.name()) && meansTheSame(name, one.owner(), other.owner())));
  }
}
