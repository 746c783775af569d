package dev.afina.frontend.fortran.flow;

import dev.afina.frontend.fortran.parse.Action;
import dev.afina.frontend.fortran.parse.Syntax;
import dev.afina.frontend.fortran.scan.Variation;
import dev.afina.frontend.fortran.scope.Scope;
import dev.afina.frontend.fortran.scope.Step;
import dev.afina.frontend.fortran.scope.VaryingStep;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What other builds add to a unit's control flow: reads, jumps, and edges around statements. */
final class VariantFlow {
  private final Structure structure;
  private final Map<String, List<Variation>> readers = new HashMap<>();

  /** Statements whose text comes from a -D option, and which may therefore read any variable. */
  private final List<Variation> unknownReaders = new ArrayList<>();

  private final List<Target> targets = new ArrayList<>();

  /** The positions of the steps that some build lacks or changes. */
  private final Set<Integer> optional = new HashSet<>();

  /** For those that are present exactly when their {@code #if} branch is, that branch. */
  private final Map<Integer, Variation.LineRange> branches = new HashMap<>();

  /** The optional steps, by the position at which a build without them continues. */
  private final Map<Integer, List<Integer>> skipped = new HashMap<>();

  private record Target(Variation variation, int position) {}

  VariantFlow(Scope unit, Structure structure) {
    this.structure = structure;
    for (VaryingStep step : unit.varyingSteps()) {
      Variation variation = step.variation();
      if (variation.numbersOnly()) {
        continue;
      }
      switch (variation.role()) {
        case COMPILED -> {
          if (!variation.presence().involvesMacros() || variation.presence().involvesBranches()) {
            here(variation).forEach(optional::add);
            variation
                .branch()
                .ifPresent(lines -> here(variation).forEach(at -> branches.put(at, lines)));
          }
        }
        case REDEFINED -> {
          addRedefined(step);
          if (unit.file().builds().isOverridable(variation.presence()) && isExecuted(variation)) {
            unknownReaders.add(variation);
          }
        }
        case SKIPPED -> {
          addReads(step.names(), variation);
          addJumps(step);
        }
        case BEHIND_SENTINEL -> addJumps(step);
      }
    }
    for (int at : optional) {
      int next = branchOf(at).map(lines -> structure.firstFrom(lines.after())).orElse(at + 1);
      skipped.computeIfAbsent(next, _ -> new ArrayList<>()).add(at);
    }
  }

  private boolean isExecuted(Variation variation) {
    int last = Math.min(structure.firstFrom(variation.line()), structure.size() - 1);
    return IntStream.rangeClosed(0, last)
        .anyMatch(at ->
            structure.syntax(at) instanceof Action action && !(action instanceof Action.Directive));
  }

  private void addRedefined(VaryingStep alternative) {
    Set<String> names = new HashSet<>(alternative.names());
    boolean alike = false;
    for (int at : here(alternative.variation()).toArray()) {
      Step own = structure.step(at);
      names.removeAll(own.reads());
      if (own.syntax().getClass().equals(alternative.syntax().getClass())
          && own.defines().equals(alternative.step().defines())) {
        alike = true;
        names.remove(alternative.step().reads().contains(own.defines()) ? "" : own.defines());
      } else {
        optional.add(at);
      }
    }
    if (alternative.syntax() instanceof Action || !alike) {
      addReads(names, alternative.variation());
    }
    if (!alike || !isStructural(alternative.syntax())) {
      addJumps(alternative);
    }
  }

  private void addReads(Set<String> names, Variation variation) {
    names.forEach(name -> readers.computeIfAbsent(name, _ -> new ArrayList<>()).add(variation));
  }

  private void addJumps(VaryingStep step) {
    if (!(step.syntax() instanceof Action action)) {
      return;
    }
    int next = Math.min(structure.firstFrom(step.variation().line()), structure.size() - 1);
    Action plain = action instanceof Action.Guarded guarded ? guarded.action() : action;
    Stream<Integer> positions = structure.labelled(action.jumps()).stream();
    if (plain instanceof Action.Exit || plain instanceof Action.Cycle) {
      positions = structure.around(next).map(structure::end).boxed();
    } else if (isStructural(action) && !step.enclosed()) {
      positions = Stream.of(next);
    }
    // Another build may have the label of a jump in another place.
    int label = step.statement().label();
    Stream<Integer> relabelled =
        structure.labelled(List.of(label)).stream().filter(structure::isJumpedTo).map(_ -> next);
    Stream.concat(positions, relabelled)
        .forEach(at -> targets.add(new Target(step.variation(), at)));
  }

  private static boolean isStructural(Syntax syntax) {
    return syntax instanceof Action.Do
        || syntax instanceof Action.Open
        || syntax instanceof Action.Branch
        || syntax instanceof Action.Close;
  }

  private IntStream here(Variation variation) {
    return IntStream.range(
        structure.firstFrom(variation.line()), structure.firstFrom(variation.line() + 1));
  }

  /** Whether a build that compiles {@code user} may read {@code name} where this one does not. */
  boolean mayRead(String name, int user) {
    return Stream.concat(readers.getOrDefault(name, List.of()).stream(), unknownReaders.stream())
        .anyMatch(variation -> meets(variation, user));
  }

  /** The steps to which a build that compiles {@code user} may jump, from anywhere. */
  Stream<Integer> targets(int user) {
    return targets.stream().filter(target -> meets(target.variation, user)).map(Target::position);
  }

  boolean isOptional(int position) {
    return optional.contains(position);
  }

  /** The steps that a build with {@code user} may lack, continuing at {@code position}. */
  Stream<Integer> skippedBefore(int position, int user) {
    return skipped.getOrDefault(position, List.of()).stream()
        .filter(at -> branchOf(at).filter(lines -> lines.holds(lineOf(user))).isEmpty());
  }

  /** The {@code #if} branch that alone decides whether the step at {@code position} is present. */
  Optional<Variation.LineRange> branchOf(int position) {
    return Optional.ofNullable(branches.get(position));
  }

  private boolean meets(Variation variation, int user) {
    return variation.branch().filter(taken -> taken.holds(lineOf(user))).isEmpty();
  }

  private int lineOf(int position) {
    return structure.statement(position).firstLine();
  }
}
