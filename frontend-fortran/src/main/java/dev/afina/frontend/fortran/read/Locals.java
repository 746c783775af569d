package dev.afina.frontend.fortran.read;

import dev.afina.frontend.FreshNames;
import dev.afina.frontend.fortran.parse.Names;
import dev.afina.frontend.fortran.parse.Term;
import dev.afina.frontend.fortran.parse.TypeSpec;
import dev.afina.frontend.fortran.scope.Scope;
import dev.afina.frontend.fortran.scope.Symbol;
import dev.afina.frontend.fortran.write.FortranNestWriter;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** The names that exist only inside one nest: those of its blocks, and those that Afina adds. */
final class Locals {
  private final Scope outside;
  private final Set<Scope> blocks = new HashSet<>();
  private final Set<String> declared = new HashSet<>();
  private final Set<String> taken = new HashSet<>();
  private Scope scope;

  Locals(Scope outside) {
    this.outside = outside;
    scope = inserted(outside);
  }

  /** Where the statement that is being read looks up its names. */
  Scope scope() {
    return scope;
  }

  /** Runs {@code reader} inside {@code block}, which declares {@code names}. */
  <T> T within(Scope block, List<String> names, Supplier<T> reader) {
    Scope outer = scope;
    blocks.add(block);
    names.forEach(name -> declared.add(Names.key(name)));
    scope = inserted(block);
    try {
      return reader.get();
    } finally {
      scope = outer;
    }
  }

  private Scope inserted(Scope host) {
    Scope construct = host.inserted();
    blocks.add(construct);
    return construct;
  }

  /** Adds a variable to the present scope, under a name that hides no other. */
  Term.Name add(String stem, TypeSpec type, int rank) {
    String name = fresh(stem, stem + "_local");
    while (isInUse(Names.key(name))) {
      name = fresh(stem + "_local");
    }
    scope.insert(name, type, rank);
    return new Term.Name(name);
  }

  /** A missing module may hold any name, which does no harm unless the procedure uses it. */
  private boolean isInUse(String name) {
    return scope.declared(name).filter(symbol -> !symbol.is(Symbol.Unknown.class)).isPresent()
        || scope.outwards().anyMatch(outer -> outer.mentions(name))
        || Intrinsic.isHarmless(name)
        || FortranNestWriter.INTRINSICS.contains(name)
        || FortranNestWriter.RARE_INTRINSICS.contains(name);
  }

  boolean holds(Symbol symbol) {
    return blocks.contains(symbol.owner());
  }

  /** In lower case, the names that the author's blocks declare. */
  Set<String> declared() {
    return declared;
  }

  /** The first unused name among {@code stems}, or else the last stem with a number. */
  String fresh(String... stems) {
    if (taken.isEmpty()) {
      taken.addAll(outside.visibleNames());
      outside.unit().contained().forEach(inner -> taken.addAll(inner.visibleNames()));
      outside.file().macros().names().forEach(macro -> taken.add(Names.key(macro)));
    }
    Predicate<String> isFree = candidate -> !taken.contains(Names.key(candidate));
    String name =
        Stream.of(stems)
            .filter(isFree)
            .findFirst()
            .orElseGet(() -> FreshNames.first(stems[stems.length - 1], isFree));
    taken.add(Names.key(name));
    return name;
  }
}
