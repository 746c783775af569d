package dev.afina.frontend.fortran.scope;

import dev.afina.frontend.fortran.parse.Action;
import dev.afina.frontend.fortran.parse.Names;
import dev.afina.frontend.fortran.parse.Specification;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Looks up a name as a {@link Scope} does, and collects the varying statements on the way. */
final class VariantLookup {
  private final Scope user;
  private final String name;
  private final Symbol symbol;
  private final List<VaryingStep> found = new ArrayList<>();
  private final Set<String> searched = new HashSet<>();

  VariantLookup(Scope user, String name) {
    this.user = user;
    this.name = name;
    this.symbol = user.resolve(name);
  }

  DeclarationVariants result() {
    for (Scope scope : user.outwards().toList()) {
      search(scope, name);
      if (scope.own(name).isPresent() || scope.imports.find(name, new HashSet<>()).isPresent()) {
        break;
      }
    }
    if (symbol.type.isEmpty() && !symbol.is(Symbol.Body.class)) {
      symbol
          .owner()
          .outwards()
          .flatMap(scope -> scope.varying.affectingAllNames().stream())
          .filter(step ->
              step.syntax() instanceof Specification.Implicit implicit
                  && !name.isEmpty()
                  && implicit.types().containsKey(symbol.name().charAt(0)))
          .forEach(found::add);
    }
    symbol
        .commonBlock()
        .ifPresent(block ->
            symbol.owner().varying.about(block).stream()
                .filter(step -> step.syntax() instanceof Action.Directive)
                .forEach(found::add));
    return new DeclarationVariants(symbol, List.copyOf(found));
  }

  private void search(Scope scope, String local) {
    int before = found.size();
    boolean isOwn = scope.own(local).isPresent();
    scope.varying.about(local).stream().filter(step -> mayDeclare(step, scope)).forEach(found::add);
    scope.varying.affectingAllNames().stream()
        .filter(step -> affects(step, scope, local))
        .forEach(found::add);
    if (isOwn) {
      return;
    }
    boolean imported = scope.imports.find(local, new HashSet<>()).isPresent();
    for (Specification.Use use : scope.imports.uses()) {
      if (!imported || scope.imports.gives(use, local)) {
        follow(use, scope, local);
      }
    }
    List<VaryingStep> uses =
        scope.varying.affectingAllNames().stream()
            .filter(step ->
                step.syntax() instanceof Specification.Use use && scope.imports.gives(use, local))
            .toList();
    // A name cannot come from two modules, so one that always gives it rules out the others.
    boolean settled =
        imported
            && uses.stream().noneMatch(VaryingStep::isCompiled)
            && found.subList(before, found.size()).stream().noneMatch(VaryingStep::isCompiled);
    if (!settled) {
      found.addAll(uses);
      scope.varying.affectingAllNames().stream()
          .filter(step -> !step.isCompiled())
          .forEach(step -> {
            if (step.syntax() instanceof Specification.Use use) {
              follow(use, scope, local);
            }
          });
    }
  }

  private void follow(Specification.Use use, Scope scope, String local) {
    scope
        .imports
        .remoteName(use, local)
        .filter(remote -> searched.add(use.module() + " " + remote))
        .ifPresent(remote ->
            scope
                .imports
                .module(use)
                .filter(module -> mayExport(module, remote))
                .ifPresent(module -> search(module, remote)));
  }

  private static boolean mayExport(Scope module, String remote) {
    return !module.imports.isPrivate(remote)
        || module.varying.about(remote).stream()
            .anyMatch(
                step -> Names.key(step.statement().text()).matches("(?s)private.*|.*public.*"));
  }

  private boolean mayDeclare(VaryingStep step, Scope scope) {
    return switch (step.syntax()) {
      // An assignment to an element defines no statement function.
      case Action.Assignment _ -> symbol.rank() == 0;
      // The scope's own heading counts only where it gives the name another role.
      case Specification.Unit unit ->
          scope.heading().filter(own -> own.name().equalsIgnoreCase(unit.name())).isEmpty();
      default -> true;
    };
  }

  private boolean affects(VaryingStep step, Scope scope, String local) {
    return switch (step.syntax()) {
      case Specification.Use _, Specification.Implicit _ -> false;
      case Specification.Include(String file) ->
          Libraries.namesOf(file).map(names -> names.matcher(local).matches()).orElse(true);
      case Specification.Unit alternative ->
          scope
              .heading()
              .filter(own -> own.name().equalsIgnoreCase(alternative.name()))
              .filter(own -> !own.roleOf(local).equals(alternative.roleOf(local)))
              .isPresent();
      case Specification.Keyword _ -> scope.kind() == Scope.Kind.PROCEDURE && !step.isCompiled();
      default -> !step.isCompiled();
    };
  }
}
