package dev.afina.frontend.c.read;

import dev.afina.frontend.Subexpressions;
import dev.afina.frontend.c.memory.Place;
import dev.afina.frontend.c.names.FileFacts;
import dev.afina.frontend.c.names.LiveVariables;
import dev.afina.frontend.c.parse.Syntax;
import dev.afina.frontend.c.pragma.Pragmas;
import dev.afina.frontend.c.sourcemap.VariableSets;
import dev.afina.ir.Expr;
import dev.afina.ir.MissedReason;
import dev.afina.ir.Nest;
import dev.afina.ir.Node;
import dev.afina.ir.Origin;
import dev.afina.ir.Overlap;
import dev.afina.ir.Reason;
import dev.afina.ir.Refusal;
import dev.afina.ir.Surroundings;
import dev.afina.ir.Variable;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.eclipse.cdt.core.dom.ast.IASTForStatement;
import org.eclipse.cdt.core.dom.ast.IASTFunctionDefinition;
import org.eclipse.cdt.core.dom.ast.IASTLabelStatement;
import org.eclipse.cdt.core.dom.ast.IASTName;
import org.eclipse.cdt.core.dom.ast.IASTNode;
import org.eclipse.cdt.core.dom.ast.IASTStatement;
import org.eclipse.cdt.core.dom.ast.IField;
import org.eclipse.cdt.core.dom.ast.IVariable;

/** Analyses the code around a nest: overlaps, liveness, and whether threads may start. */
final class NestContext {
  private final NestScope scope;
  private final FileFacts facts;
  private final Pragmas pragmas;
  private final LiveVariables liveVariables;

  private final Variables variables;

  NestContext(NestScope scope, Variables variables, FileAnalyses analyses) {
    this.scope = scope;
    this.facts = scope.facts();
    this.pragmas = analyses.pragmas();
    this.liveVariables = analyses.liveVariables();

    this.variables = variables;
  }

  /**
   * @param keepsOriginal whether the author's loops may still run in the place of new code, and so
   *     read what an earlier run of that has left
   */
  Nest nestOf(List<Node.Loop> loops, boolean keepsOriginal) {
    List<Node> nodes = List.copyOf(loops);
    boolean endsElsewhere = scope.loops().stream().anyMatch(Jumps::goesToLabel);
    return new Nest(
        loops,
        overlaps(List.copyOf(VariableSets.mentions(nodes))),
        VariableSets.stores(nodes).stream()
            .filter(stored -> stored.rank() == 0 && stored.home() != Variable.Home.NEST)
            .filter(stored -> endsElsewhere || isLiveAfter(stored, scope.statements().getLast()))
            .collect(Collectors.toSet()),
        new Surroundings(
            facts.declarations().takenAt(scope.root()),
            !pragmas.isInParallelRegion(scope.root())
                && !needsThreadState(nodes)
                && !variables.hasThreadPrivates(),
            true,
            true,
            List.of(),
            VariableSets.stores(nodes).stream()
                .filter(stored -> stored.rank() > 0 && isOnlyInNest(stored, keepsOriginal))
                .collect(Collectors.toSet())));
  }

  /**
   * Whether {@code array} is a local that only the nest names, and if need be {@code inOneRun} of
   * it.
   */
  private boolean isOnlyInNest(Variable array, boolean inOneRun) {
    Place place = variables.placeOf(array).orElse(null);
    if (place == null || array.home() != Variable.Home.OUTSIDE || !place.pointers().isEmpty()) {
      return false;
    }
    IVariable base = place.base();
    IASTFunctionDefinition function = Syntax.functionOf(scope.root());
    return !base.isStatic()
        && !base.isExtern()
        && facts.declarations().isDeclaredIn(base, function.getBody())
        && facts.escapes().unparsedMentions(base).isEmpty()
        && !pragmas.mayRead(base.getName(), function)
        && facts.declarations().usesOf(base).stream()
            .allMatch(use -> scope.statements().stream().anyMatch(own -> Syntax.isWithin(use, own)))
        && (!inOneRun
            || (Syntax.find(function, IASTLabelStatement.class).isEmpty()
                && Syntax.outwards(scope.root().getParent())
                    .filter(Syntax::isLoop)
                    .allMatch(outer -> facts.declarations().isDeclaredIn(base, outer))));
  }

  /** Whether the nest may set an errno that the program reads. Each thread has its own errno. */
  private boolean needsThreadState(List<Node> nodes) {
    return Subexpressions.of(nodes).anyMatch(Expr.Call.class::isInstance) && facts.errno().isRead();
  }

  /**
   * Refuses {@code nodes}, which were read from {@code code}, if a store means more there.
   *
   * @param keepsThreads selects the parallel loops that do not become serial
   */
  void checkStores(
      List<Node> nodes,
      List<? extends IASTStatement> code,
      Predicate<IASTForStatement> keepsThreads) {
    for (Reason reason : overwrittenPointers(nodes).values()) {
      throw new Refusal(reason);
    }
    code.stream()
        .flatMap(root -> Syntax.find(root, IASTForStatement.class).stream())
        .filter(loop -> pragmas.governsInThisBuild(loop) && !keepsThreads.test(loop))
        .forEach(parallel -> checkPrivates(parallel, VariableSets.mentions(nodes)));
  }

  /**
   * A callee uses a global itself, where its statements in a construct would use a thread's copy.
   */
  void checkSharedWith(IASTFunctionDefinition callee) {
    for (IASTName name : Syntax.find(callee.getBody(), IASTName.class)) {
      if (name.resolveBinding() instanceof IVariable variable
          && !(variable instanceof IField)
          && !facts.declarations().isDeclaredIn(variable, callee)
          && !pragmas.isThreadPrivate(variable.getName())
          && pragmas.mayNotShare(variable.getName(), scope.root(), scope::expanded)) {
        throw scope.refuse(MissedReason.PRIVATE_IN_CALLER, name);
      }
    }
  }

  /** The variables whose assignments in {@code nodes} could overwrite a pointer in use. */
  Map<Variable, Reason> overwrittenPointers(List<Node> nodes) {
    List<Place> pointers =
        VariableSets.mentions(nodes).stream()
            .flatMap(variable -> variables.placeOf(variable).stream())
            .flatMap(place -> place.pointers().stream())
            .toList();
    Origin origin = scope.origin(scope.root());
    Map<Variable, Reason> reasons = new LinkedHashMap<>();
    for (Variable stored : VariableSets.assigned(nodes)) {
      Place target = variables.placeOf(stored).orElse(null);
      for (Place pointer : pointers) {
        if (target != null && scope.mayOverlap(target, pointer)) {
          reasons.putIfAbsent(
              stored,
              MissedReason.POINTER_OVERWRITTEN
                  .at(origin, target.outline(), pointer.outline())
                  .reason());
        }
      }
    }
    return reasons;
  }

  /** Refuses a parallel loop whose private copies make it differ from the serial loop. */
  void checkPrivates(IASTForStatement loop, Set<Variable> all) {
    for (Variable variable : all) {
      Place place = variables.placeOf(variable).orElse(null);
      if (place == null || facts.declarations().isDeclaredIn(place.base(), loop)) {
        continue;
      }
      String name = place.base().getName();
      List<IASTNode> assignments =
          facts.escapes().assignmentsTo(place.base()).stream()
              .filter(node -> Syntax.isWithin(node, loop))
              .toList();
      boolean isPlainScalar = place instanceof Place.Named;
      boolean isPrivate =
          pragmas.namesIn(loop, "private").contains(name)
              || assignments.stream()
                  .anyMatch(node -> node.getParent() instanceof IASTForStatement);
      boolean isCopied = pragmas.namesIn(loop, "firstprivate").contains(name);
      if (pragmas.isThreadPrivate(name)
          || (isPrivate && (!isPlainScalar || isLiveAfter(variable, loop)))
          || (isCopied && (isPlainScalar ? !assignments.isEmpty() : place.pointers().isEmpty()))) {
        throw MissedReason.PRIVATE_VALUE.at(scope.origin(loop), name);
      }
    }
  }

  /** The pairs that may overlap. A register or a bit-field has no address, and is never in one. */
  private List<Overlap> overlaps(List<Variable> all) {
    List<Variable> stored =
        all.stream().filter(variable -> variables.placeOf(variable).isPresent()).toList();

    List<Overlap> overlaps = new ArrayList<>();
    for (int index = 0; index < stored.size(); index++) {
      Variable one = stored.get(index);
      for (Variable other : stored.subList(index + 1, stored.size())) {
        if (scope.mayOverlap(
            variables.placeOf(one).orElseThrow(), variables.placeOf(other).orElseThrow())) {
          overlaps.add(new Overlap(one, other, existsAhead(one) && existsAhead(other)));
        }
      }
    }
    return overlaps;
  }

  /** Whether a test before the nest can name {@code variable}. */
  private static boolean existsAhead(Variable variable) {
    return variable.home() != Variable.Home.NEST;
  }

  boolean isLiveAfter(Variable scalar, IASTStatement statement) {
    if (!(variables.placeOf(scalar).orElseThrow() instanceof Place.Named(IVariable variable))) {
      return true;
    }
    IASTFunctionDefinition function = Syntax.functionOf(statement);
    return !facts.declarations().functionOwning(variable).equals(Optional.of(function))
        || facts.escapes().isAddressable(variable)
        || (!facts.declarations().isDeclaredIn(variable, statement)
            && (!facts.escapes().unparsedMentions(variable).isEmpty()
                || pragmas.mayRead(variable.getName(), function)
                || liveVariables.isLiveAfter(statement, variable, function)));
  }
}
