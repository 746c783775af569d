package dev.afina.frontend.fortran.read;

import dev.afina.frontend.fortran.flow.StepRange;
import dev.afina.frontend.fortran.flow.Structure;
import dev.afina.frontend.fortran.parse.Action;
import dev.afina.frontend.fortran.parse.Attribute;
import dev.afina.frontend.fortran.parse.Names;
import dev.afina.frontend.fortran.parse.Specification;
import dev.afina.frontend.fortran.parse.Term;
import dev.afina.frontend.fortran.scope.DeclarationVariants;
import dev.afina.frontend.fortran.scope.Designator;
import dev.afina.frontend.fortran.scope.Scope;
import dev.afina.frontend.fortran.scope.Step;
import dev.afina.frontend.fortran.scope.Symbol;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.Stream;

/** The names whose declarations a nest's IR depends on, and how those vary by build. */
final class UsedNames {
  private record Use(String name, Scope scope) {}

  private final Set<Use> uses = new LinkedHashSet<>();
  private final Map<Symbol, List<DeclarationVariants>> found = new LinkedHashMap<>();
  private final Set<Symbol> assignedWhole = new HashSet<>();

  UsedNames(Structure structure, StepRange steps, NestScope nestScope, IntPredicate isDropped) {
    for (int at = steps.first(); at <= steps.last(); at++) {
      Step step = structure.step(at);
      if (!isDropped.test(at)) {
        step.mentions().stream().sorted().forEach(name -> add(name, step.scope()));
      }
      if (structure.unguarded(at) instanceof Action.Assignment(Term target, _)
          && !(target instanceof Term.Applied)) {
        Designator.of(target, step.scope()).map(Designator::last).ifPresent(assignedWhole::add);
      } else if (step.syntax() instanceof Action.Do loop) {
        assignedWhole.add(step.scope().resolve(loop.counter()));
      }
    }
    nestScope.designators().values().forEach(designator -> designator.path().forEach(this::add));
    for (Copies.Call call : nestScope.copies().calls()) {
      if (!call.name().isEmpty()) {
        follow(DeclarationVariants.of(call.name(), call.caller()));
      }
      call.body()
          .steps()
          .forEach(
              step -> step.mentions().stream().sorted().forEach(name -> add(name, step.scope())));
    }
    for (PureFunction function : nestScope.functions().values()) {
      for (Scope procedure : function.procedures()) {
        procedure.steps().stream()
            .filter(step -> step.syntax() instanceof Action)
            .forEach(
                step -> step.mentions().stream().sorted().forEach(name -> add(name, step.scope())));
      }
    }
  }

  private void add(Symbol symbol) {
    if (symbol.owner().kind() == Scope.Kind.TYPE) {
      follow(DeclarationVariants.of(symbol));
    } else {
      add(symbol.name(), symbol.owner());
    }
  }

  private void add(String name, Scope scope) {
    if (!name.isEmpty()
        && uses.add(new Use(Names.key(name), scope))
        && !isSubroutine(scope.resolve(name))) {
      follow(DeclarationVariants.of(name, scope));
    }
  }

  /** Subroutines need no guard, since the analysis already assumes the worst of a call. */
  private static boolean isSubroutine(Symbol symbol) {
    return symbol
        .as(Symbol.Body.class)
        .flatMap(body -> body.scope().heading())
        .filter(heading -> heading.kind() == Specification.UnitKind.SUBROUTINE)
        .isPresent();
  }

  private void follow(DeclarationVariants variants) {
    Symbol symbol = variants.symbol();
    found.computeIfAbsent(symbol, _ -> new ArrayList<>()).add(variants);
    symbol.type().ifPresent(type -> add(type.spec().derived(), type.scope()));
    symbol.equivalents().forEach(this::add);
    symbol
        .as(Symbol.StatementFunction.class)
        .ifPresent(definition ->
            Stream.concat(
                    definition.dummies().stream(), definition.value().names().stream().sorted())
                .forEach(name -> add(name, symbol.owner())));
    symbol
        .as(Symbol.Value.class)
        .ifPresent(value ->
            value.selector().names().stream().sorted().forEach(name -> add(name, value.scope())));
    symbol.as(Symbol.Alias.class).ifPresent(alias -> alias.selector().symbols().forEach(this::add));
  }

  Stream<DeclarationVariants> variants() {
    return found.values().stream()
        .flatMap(List::stream)
        .filter(variants -> !variants.steps().isEmpty());
  }

  /** Whether {@code symbol} is never assigned whole, which may reallocate or dereference it. */
  boolean isOnlyIndexedOrRead(Symbol symbol) {
    return !assignedWhole.contains(symbol);
  }

  /** Whether something besides {@code symbol} is a pointer or a target, in any build. */
  boolean hasOtherPointerOrTarget(Symbol symbol) {
    return found.entrySet().stream()
        .filter(other -> !other.getKey().equals(symbol))
        .anyMatch(other ->
            other.getKey().has(Attribute.POINTER)
                || other.getKey().has(Attribute.TARGET)
                || other.getValue().stream()
                    .anyMatch(variants ->
                        variants.differences().contains(DeclarationVariants.Difference.POINTING)));
  }

  /** Whether a build without {@code symbol} would compile the nest with another meaning. */
  boolean hasFallback(Symbol symbol) {
    return uses.stream()
        .anyMatch(
            use -> use.scope.resolve(use.name).equals(symbol) && use.scope.hasFallback(use.name));
  }
}
