package dev.afina.frontend.cxx.read;

import dev.afina.frontend.cxx.clang.Cursor;
import dev.afina.frontend.cxx.memory.Aliases;
import dev.afina.frontend.cxx.memory.Hints;
import dev.afina.frontend.cxx.memory.Place;
import dev.afina.frontend.cxx.memory.Root;
import dev.afina.frontend.cxx.memory.Variables;
import dev.afina.ir.Expr;
import dev.afina.ir.MissedReason;
import dev.afina.ir.Node;
import dev.afina.ir.Origin;
import dev.afina.ir.Overlap;
import dev.afina.ir.Type;
import dev.afina.ir.Variable;
import dev.afina.transform.Uses;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Which variables of a nest that has been read may share storage. */
final class NestMemory {
  private final Variables variables;
  private final boolean allowsPremises;
  private final Set<Variable> all;
  private final Set<Variable> stored;
  private final Set<Variable> changing;
  private final List<Overlap> overlaps = new ArrayList<>();
  private final Set<Expr> identityTests = new LinkedHashSet<>();
  private final Set<Variable> guardedByIdentity = new HashSet<>();

  /**
   * Throws a {@link Refusal} if the nest cannot name a variable, or if the reading has hoped for
   * too much.
   */
  NestMemory(Reading reading, List<Node> nodes, Origin origin) {
    variables = reading.variables;
    allowsPremises = reading.purpose != Reading.Purpose.REFACTORING;
    all = Uses.variables(nodes);
    reading.premises.stream().flatMap(Uses::reads).forEach(all::add);
    stored = Uses.changed(nodes);
    changing = new HashSet<>(stored);
    for (Cursor member :
        all.stream()
            .flatMap(variable -> variables.wayTo(variable).flatMap(Place::privateMember).stream())
            .toList()) {
      throw MissedReason.PRIVATE_MEMBER.at(origin, member.name());
    }
    Aliases aliases = reading.aliases();
    int known = reading.hints.size();
    List<Variable> outer =
        all.stream().filter(variable -> variable.home() != Variable.Home.NEST).toList();
    for (int at = 0; at < outer.size(); at++) {
      for (Variable other : outer.subList(at + 1, outer.size())) {
        if (stored.contains(outer.get(at)) || stored.contains(other)) {
          relate(outer.get(at), other, aliases, reading.hints);
        }
      }
      checkHiddenReads(outer.get(at), aliases, origin);
    }
    // A scalar may have been copied into a place that is now gone.
    for (Variable scalar : variables.outerScalars()) {
      if (stored.stream()
          .anyMatch(each ->
              each.equals(scalar) || !(aliases.between(each, scalar) instanceof Aliases.Apart))) {
        reading.hints.learn(
            Hints.Fact.CHANGES, Variables.keyOf(variables.placeOf(scalar).orElseThrow()));
      }
    }
    if (reading.hints.size() > known) {
      throw MissedReason.TOO_MANY_OPTIONS.at(origin);
    }
  }

  private void relate(Variable one, Variable other, Aliases aliases, Hints hints) {
    // A refactoring tests addresses only where it needs to, and knows no premises.
    switch (aliases.between(one, other, allowsPremises)) {
      case Aliases.Apart _ -> {}
      case Aliases.ApartIf(String test) -> {
        identityTests.add(new Expr.Literal(test, Type.BOOLEAN));
        guardedByIdentity.addAll(List.of(one, other));
      }
      case Aliases.Unknown(boolean testable) -> {
        overlaps.add(new Overlap(one, other, testable));
        changing.addAll(List.of(one, other));
        Stream.of(one, other)
            .filter(aliases::needsRows)
            .forEach(nested ->
                hints.learn(
                    Hints.Fact.HAS_ROWS, Variables.keyOf(variables.placeOf(nested).orElseThrow())));
      }
    }
  }

  /** No guard sees what an accessor reads on its way. */
  private void checkHiddenReads(Variable variable, Aliases aliases, Origin origin) {
    for (Variable read :
        variables.wayTo(variable).stream()
            .flatMap(Place::accessors)
            .flatMap(call -> call.reads().stream())
            .filter(read -> read.home() != Variable.Home.NEST)
            .toList()) {
      for (Variable store : stored) {
        if (store.equals(read) || !(aliases.between(store, read) instanceof Aliases.Apart)) {
          throw MissedReason.HELPER_WRITTEN_OUT.at(origin, variable.name());
        }
      }
    }
  }

  List<Overlap> overlaps() {
    return overlaps;
  }

  /** That containers which may be one are two. */
  List<Expr> identityTests() {
    return List.copyOf(identityTests);
  }

  boolean isGuardedByIdentity(Variable variable) {
    return guardedByIdentity.contains(variable);
  }

  /** What the nest may change, under whatever name. */
  Set<Variable> changing() {
    return changing;
  }

  /** The names of those that the nest uses. */
  Set<String> globals() {
    return all.stream()
        .flatMap(variable -> variables.wayTo(variable).stream())
        .map(Place::root)
        .filter(root -> root instanceof Root.Outer outer && outer.declaration().isGlobal())
        .map(Root::name)
        .collect(Collectors.toSet());
  }
}
