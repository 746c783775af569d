package dev.afina.frontend.fortran.scope;

import dev.afina.frontend.fortran.parse.Attribute;
import dev.afina.frontend.fortran.parse.Specification;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/** The names that a scope takes from modules, and from the headers of libraries. */
final class Imports {
  private final Scope scope;
  private final Modules modules;
  private final List<Specification.Use> uses = new ArrayList<>();

  Imports(Scope scope, Modules modules) {
    this.scope = scope;
    this.modules = modules;
  }

  void add(Specification.Use use) {
    uses.add(use);
  }

  List<Specification.Use> uses() {
    return uses;
  }

  Optional<Scope> module(Specification.Use use) {
    return modules.named(use.module());
  }

  /** Whether {@code use}, which may be another build's, brings in {@code name} or may do so. */
  boolean gives(Specification.Use use, String name) {
    return remoteName(use, name)
        .flatMap(remote -> from(use, name, remote, new HashSet<>()))
        .isPresent();
  }

  /** A name cannot come from two modules, so a known source wins over unknown ones. */
  Optional<Symbol> find(String name, Set<String> searched) {
    List<Symbol> found =
        uses.stream()
            .flatMap(use ->
                remoteName(use, name).flatMap(remote -> from(use, name, remote, searched)).stream())
            .toList();
    return found.stream().min(Comparator.comparing(symbol -> symbol.is(Symbol.Unknown.class)));
  }

  Optional<String> remoteName(Specification.Use use, String name) {
    if (use.listed().containsKey(name) || use.only()) {
      return Optional.ofNullable(use.listed().get(name));
    }
    boolean renamed =
        uses.stream()
            .anyMatch(
                other -> other.module().equals(use.module()) && other.listed().containsValue(name));
    return renamed ? Optional.empty() : Optional.of(name);
  }

  private Optional<Symbol> from(
      Specification.Use use, String name, String remote, Set<String> searched) {
    if (!searched.add(use.module() + " " + remote)) {
      return Optional.empty();
    }
    Optional<Scope> module = modules.named(use.module());
    Optional<Symbol> found = module.flatMap(known -> known.imports.exported(remote, searched));
    if (found.isPresent()) {
      return found;
    }
    boolean mayDefine =
        use.listed().containsKey(name)
            || Libraries.namesOf(use.module())
                .map(names -> names.matcher(remote).matches())
                .orElse(module.isEmpty());
    if (!mayDefine) {
      return Optional.empty();
    }
    String cause =
        "it may come from the module " + use.module() + ", " + modules.whyUnknown(use.module());
    return Optional.of(Symbol.unknown(name, scope, cause));
  }

  private Optional<Symbol> exported(String name, Set<String> searched) {
    return isPrivate(name) ? Optional.empty() : scope.own(name).or(() -> find(name, searched));
  }

  boolean isPrivate(String name) {
    Optional<Symbol> own = scope.own(name);
    Predicate<Attribute> declared =
        access -> scope.marks(name, access) || own.filter(symbol -> symbol.has(access)).isPresent();
    return declared.test(Attribute.PRIVATE)
        || (scope.keywords.contains(Specification.Keyword.PRIVATE_BY_DEFAULT)
            && !declared.test(Attribute.PUBLIC));
  }

  void addNames(Set<String> names, Set<Scope> seen) {
    if (!seen.add(scope)) {
      return;
    }
    names.addAll(scope.symbols.keySet());
    names.addAll(scope.mentioned);
    names.addAll(scope.varying.names());
    for (Specification.Use use : uses) {
      names.add(use.module());
      names.addAll(use.listed().keySet());
      if (!use.only()) {
        modules.named(use.module()).ifPresent(module -> module.imports.addNames(names, seen));
      }
    }
  }
}
