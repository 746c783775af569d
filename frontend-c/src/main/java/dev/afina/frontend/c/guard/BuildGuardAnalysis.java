package dev.afina.frontend.c.guard;

import dev.afina.frontend.c.cpp.Branch;
import dev.afina.frontend.c.cpp.MacroChange;
import dev.afina.frontend.c.cpp.UnitTokens;
import dev.afina.frontend.c.names.CTypes;
import dev.afina.frontend.c.names.FileFacts;
import dev.afina.frontend.c.parse.Syntax;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.eclipse.cdt.core.dom.ast.IASTFunctionDefinition;
import org.eclipse.cdt.core.dom.ast.IASTNode;
import org.eclipse.cdt.core.dom.ast.IASTStatement;
import org.eclipse.cdt.core.dom.ast.IBinding;
import org.eclipse.cdt.core.dom.ast.IField;
import org.eclipse.cdt.core.dom.ast.IFunction;
import org.eclipse.cdt.core.dom.ast.IVariable;

/**
 * Computes the build guard for each nest of a file. The guard covers the code that the nest was
 * read from. It also covers code around the nest to which another build could add an alias, a later
 * read, a jump or a directive.
 */
public final class BuildGuardAnalysis {
  private final FileFacts facts;
  private final UnitTokens unit;
  private final NavigableMap<Integer, BranchSummary> branches = new TreeMap<>();
  private final NavigableMap<Integer, MacroUse> macroUses = new TreeMap<>();

  public BuildGuardAnalysis(FileFacts facts) {
    this.facts = facts;
    this.unit = facts.unit();
    int skippedTo = 0;
    for (UnitTokens.Range range : unit.branches()) {
      Branch branch = unit.at(range.start()).branch();
      // A guard that rules out a branch also rules out the branches inside it.
      if (range.start() >= skippedTo) {
        skippedTo = branch.isActive() ? skippedTo : range.end();
        if (!branch.isDead()) {
          branches.put(range.start(), BranchSummary.of(unit, range));
        }
      }
    }
    Map<String, Boolean> varies = new HashMap<>();
    Map<String, Boolean> changesFlow = new HashMap<>();
    unit.codeIn(new UnitTokens.Range(0, unit.size()))
        .filter(at ->
            unit.at(at).branch().isActive()
                && varies.computeIfAbsent(unit.word(at), this::mayBeCode))
        .forEach(at ->
            macroUses.put(
                at,
                MacroUse.at(
                    unit,
                    at,
                    changesFlow.computeIfAbsent(
                        unit.word(at), name -> MacroUse.changesFlow(unit.macros(), name)))));
  }

  /** Whether {@code word} is a macro that varies by build, and is not always a number. */
  private boolean mayBeCode(String word) {
    return unit.macros().varies(word)
        && unit.macros()
            .definitionsOf(word)
            .anyMatch(macro -> facts.numbers().typesIn(macro, unit.size()).isEmpty());
  }

  /**
   * The guards for the adjacent {@code loops}.
   *
   * @param isOpaque selects the nodes in statements that are kept as text
   * @throws dev.afina.ir.Refusal if no guard can be written
   */
  public NestGuards ofRefactored(
      List<? extends IASTStatement> loops, Predicate<IASTNode> isOpaque) {
    return of(loops, Optional.of(isOpaque));
  }

  /**
   * The same for tuned code, which keeps no text, and so only the branches that this build takes.
   */
  public NestGuards ofTuned(List<? extends IASTStatement> loops) {
    return of(loops, Optional.empty());
  }

  private NestGuards of(
      List<? extends IASTStatement> loops, Optional<Predicate<IASTNode>> isOpaque) {
    if (unit.isSameInAllBuilds()) {
      return NestGuards.always(new BuildGuard(List.of(), List.of(), List.of(), unit.headers()));
    }
    Dependencies exact = dependenciesOf(loops, isOpaque, false);
    BuildGuard guard = exact.guard();
    return guard.isEmpty() || !Precision.isUniform(exact.bindings(), facts, loops.getFirst())
        ? NestGuards.always(guard)
        : new NestGuards(guard, dependenciesOf(loops, isOpaque, true).guard());
  }

  private Dependencies dependenciesOf(
      List<? extends IASTStatement> loops,
      Optional<Predicate<IASTNode>> isOpaque,
      boolean allowsAnyPrecision) {
    IASTStatement root = loops.getFirst();
    UnitTokens.Range nest =
        new UnitTokens.Range(rangeOf(root).start(), rangeOf(loops.getLast()).end());
    Requirements requirements =
        new Requirements(
            unit, facts.numbers(), nest.start(), facts.file().origin(root), allowsAnyPrecision);
    Dependencies dependencies = new Dependencies(facts, requirements, root);
    loops.forEach(loop -> dependencies.addLoop(loop, isOpaque.orElse(_ -> false)));
    if (isOpaque.isEmpty()) {
      unit.codeIn(nest)
          .mapToObj(at -> unit.at(at).branch())
          .distinct()
          .filter(branch -> nest.contains(branch.start()))
          .forEach(requirements::branch);
    }
    IASTFunctionDefinition function = Syntax.functionOf(root);
    addFunction(root, nest, rangeOf(function.getBody()), dependencies, requirements);
    addFile(nest, dependencies, requirements);
    addSizeType(nest, requirements);
    return dependencies;
  }

  private void addFunction(
      IASTNode root,
      UnitTokens.Range nest,
      UnitTokens.Range body,
      Dependencies dependencies,
      Requirements requirements) {
    Collection<BranchSummary> ownBranches = branches.subMap(body.start(), body.end()).values();
    Collection<MacroUse> ownUses = macroUses.subMap(body.start(), body.end()).values();
    if (ownBranches.isEmpty() && ownUses.isEmpty()) {
      return;
    }
    List<IVariable> all = variablesOf(dependencies).toList();
    Set<String> variables = namesOf(all.stream());
    Set<String> references = namesOf(all.stream().filter(this::hasNoCopy));
    for (BranchSummary summary : ownBranches) {
      int start = summary.branch().start();
      boolean isHiddenFromNest =
          !Collections.disjoint(summary.hidden(), variables) || summary.isUnknown();
      // An #if inside the nest is an opaque statement, whose own tokens are already analysed.
      if (nest.contains(start)
          ? isHiddenFromNest
              || !Collections.disjoint(summary.declared(), variables)
              || !Collections.disjoint(summary.hidden(), MacroUse.JUMPS)
              || summary.hidden().contains("return")
          : isHiddenFromNest
              || !summary.isWhole()
              || summary.jumps()
              || (start < nest.start()
                  && !Collections.disjoint(summary.declared(), dependencies.words()))) {
        requirements.branch(summary.branch());
      }
    }
    Set<Integer> statementsAround =
        Syntax.outwards(root)
            .takeWhile(outer -> !(outer instanceof IASTFunctionDefinition))
            .map(outer -> rangeOf(outer).start())
            .collect(Collectors.toSet());
    for (MacroUse use : ownUses) {
      if (use.changesFlow()
          || statementsAround.contains(use.position())
          || statementsAround.contains(use.next())
          || use.mayTouch(variables, references)) {
        requirements.macro(use.name(), use.position(), Requirements.Use.CONTEXT);
      }
    }
  }

  /** Any part of the file may take a static variable's address, or declare a name again. */
  private void addFile(
      UnitTokens.Range nest, Dependencies dependencies, Requirements requirements) {
    if (branches.isEmpty() && macroUses.isEmpty()) {
      return;
    }
    Set<String> statics =
        namesOf(
            variablesOf(dependencies)
                .filter(
                    variable -> variable.isStatic() && !facts.escapes().isAddressable(variable)));
    Set<String> globals =
        namesOf(dependencies.bindings().stream().filter(binding -> binding instanceof IFunction));
    dependencies.words().stream()
        .filter(word -> !unit.macros().changesOf(word).isEmpty())
        .forEach(globals::add);
    for (BranchSummary summary : branches.values()) {
      boolean isBefore = summary.branch().start() < nest.start();
      if (!Collections.disjoint(summary.hidden(), statics)
          || (summary.isUnknown() && (isBefore || !statics.isEmpty()))
          || (isBefore && !Collections.disjoint(summary.declared(), globals))) {
        requirements.branch(summary.branch());
      }
    }
    if (!statics.isEmpty()) {
      Set<String> references = namesOf(variablesOf(dependencies).filter(this::hasNoCopy));
      references.retainAll(statics);
      macroUses.values().stream()
          .filter(use -> use.mayTouch(statics, references))
          .forEach(use -> requirements.macro(use.name(), use.position(), Requirements.Use.CONTEXT));
    }
  }

  /**
   * An overlap check casts addresses to size_t if a header declares it, so that header must stay
   * included. Every standard header that defines NULL declares size_t.
   */
  private void addSizeType(UnitTokens.Range nest, Requirements requirements) {
    List<MacroChange> headers =
        unit.macros().between("NULL", -1, nest.start()).stream()
            .filter(change -> change.source() == MacroChange.Source.STANDARD)
            .toList();
    if (!headers.isEmpty() && headers.stream().allMatch(MacroChange::isConditional)) {
      requirements.tryBranches(List.of(headers.getFirst().branch()));
    }
  }

  /** The variables of the nest's function and of the file, without the locals of callees. */
  private Stream<IVariable> variablesOf(Dependencies dependencies) {
    return dependencies.bindings().stream()
        .filter(binding -> binding instanceof IVariable && !(binding instanceof IField))
        .filter(variable -> !variable.getName().isEmpty())
        .filter(variable -> !dependencies.bindings().contains(variable.getOwner()))
        .map(IVariable.class::cast);
  }

  private boolean hasNoCopy(IVariable variable) {
    return !CTypes.isNumber(variable.getType()) && !facts.escapes().isAddressable(variable);
  }

  private static Set<String> namesOf(Stream<? extends IBinding> bindings) {
    return bindings.map(IBinding::getName).collect(Collectors.toCollection(HashSet::new));
  }

  private UnitTokens.Range rangeOf(IASTNode node) {
    return unit.rangeOf(node).orElseThrow();
  }
}
