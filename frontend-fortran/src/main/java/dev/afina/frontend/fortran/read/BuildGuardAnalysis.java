package dev.afina.frontend.fortran.read;

import dev.afina.frontend.fortran.flow.StepRange;
import dev.afina.frontend.fortran.flow.Structure;
import dev.afina.frontend.fortran.parse.Attribute;
import dev.afina.frontend.fortran.parse.Specification;
import dev.afina.frontend.fortran.scan.BuildVariants;
import dev.afina.frontend.fortran.scan.PresenceCondition;
import dev.afina.frontend.fortran.scan.Variation;
import dev.afina.frontend.fortran.scope.DeclarationVariants;
import dev.afina.frontend.fortran.scope.DeclarationVariants.Difference;
import dev.afina.frontend.fortran.scope.Scope;
import dev.afina.frontend.fortran.scope.Symbol;
import dev.afina.frontend.fortran.scope.VaryingStep;
import dev.afina.frontend.fortran.write.BuildGuard;
import dev.afina.ir.MissedReason;
import dev.afina.ir.Node;
import dev.afina.ir.Reason;
import dev.afina.ir.Refusal;
import dev.afina.ir.Type;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntPredicate;

/**
 * Computes the build guard of a nest: finds what its IR assumes about this build, and the tests
 * that keep other builds from the new code. A difference that no test can detect must be harmless,
 * or the nest is refused.
 */
final class BuildGuardAnalysis {
  private final UnitSites unit;
  private final Structure structure;
  private final StepRange steps;
  private final NestScope nestScope;
  private final Scope scope;
  private final int line;
  private final Set<String> conditions = new LinkedHashSet<>();
  private final Set<String> constantTests = new LinkedHashSet<>();

  BuildGuardAnalysis(UnitSites unit, StepRange steps, NestScope nestScope) {
    this.unit = unit;
    this.structure = unit.flow().structure();
    this.steps = steps;
    this.nestScope = nestScope;
    this.scope = nestScope.scope();
    this.line = structure.statement(steps.first()).firstLine();
  }

  /**
   * {@code loops} must have been read with the context that this analysis was given.
   *
   * @param isDropped selects the steps that new code has no counterpart for
   */
  BuildGuard guard(List<Node> loops, IntPredicate isDropped) {
    ownStatements();
    conditionals(line, structure.statement(steps.last()).lastLine());
    for (Scope callee : nestScope.copies().bodies()) {
      if (callee.file().equals(scope.file())) {
        conditionals(
            callee.steps().getFirst().statement().firstLine(),
            callee.steps().getLast().statement().lastLine());
        FunctionVariants.in(callee).forEach(step -> require(step, "a procedure that it calls"));
      }
    }
    unit.directiveVariants().of(steps).forEach(step -> require(step, "what governs the loop"));
    purity();
    UsedNames names = new UsedNames(structure, steps, nestScope, isDropped);
    names.variants().forEach(variants -> name(variants, names));
    nestScope.functions().forEach(this::function);
    Optional<Reason> frozenKind = frozenKind();
    integerKinds();
    KindGuards kinds = new KindGuards(nestScope, loops, line);
    constantTests.addAll(kinds.always());
    return new BuildGuard(
        List.copyOf(conditions),
        List.copyOf(constantTests),
        kinds.forNewVariables(),
        kinds.forLostScalars(),
        kinds.overridableIntegers(),
        frozenKind);
  }

  /** Guards the nest's macros. New code keeps their names, so other digits need no guard. */
  private void ownStatements() {
    scope
        .unit()
        .varyingSteps(line, structure.statement(steps.last()).lastLine())
        .filter(step ->
            step.variation().role() == Variation.Role.REDEFINED && !step.variation().numbersOnly())
        .forEach(step -> require(step, "a macro in the nest"));
  }

  /** New code has only the branches that this build takes in these lines. */
  private void conditionals(int first, int last) {
    BuildVariants builds = scope.file().builds();
    PresenceCondition presence = builds.within(first, last);
    if (presence.involvesBranches()) {
      conditions.addAll(
          builds
              .conditions(presence, line)
              .orElseThrow(() -> nestScope.refuse(MissedReason.PREPROCESSOR_LINE)));
    }
  }

  /** Guards against a build in which the procedure is pure, and so may not start threads. */
  private void purity() {
    scope
        .outwards()
        .filter(outer -> outer.heading().filter(Specification.Unit::pure).isEmpty())
        .flatMap(Scope::alternativeHeadings)
        .filter(
            step -> step.syntax() instanceof Specification.Unit alternative && alternative.pure())
        .forEach(step -> require(step, "whether the procedure is pure"));
  }

  private void name(DeclarationVariants variants, UsedNames names) {
    Set<Difference> differences = variants.differences();
    if (differences.isEmpty() || testAll(variants.steps())) {
      return;
    }
    Symbol symbol = variants.symbol();
    for (Difference difference : differences) {
      boolean harmless =
          switch (difference) {
            case NUMBER -> {
              nestScope.types().testOfFamily(symbol).ifPresent(constantTests::add);
              yield !symbol.has(Attribute.RESULT);
            }
            case POINTING ->
                names.isOnlyIndexedOrRead(symbol) && !names.hasOtherPointerOrTarget(symbol);
            case STORAGE ->
                names.isOnlyIndexedOrRead(symbol)
                    || (symbol.owner().kind() == Scope.Kind.MODULE && symbol.rank() == 0);
            case EXISTENCE -> !names.hasFallback(symbol);
            case OTHER -> false;
          };
      if (!harmless) {
        variants.steps().stream()
            .sorted(Comparator.comparing(VaryingStep::isCompiled))
            .forEach(step -> require(step, "the declaration of " + symbol.name()));
      }
    }
  }

  private void function(String name, PureFunction function) {
    for (Scope procedure : function.procedures()) {
      List<VaryingStep> varying = FunctionVariants.in(procedure).toList();
      // A function of this file may have been inlined, and then all of its text matters.
      boolean isOpaque =
          !procedure.file().builds().equals(scope.file().builds())
              || Callee.of(function, scope).isEmpty();
      if (!testAll(varying)) {
        varying.stream()
            .filter(step ->
                !isOpaque || !FunctionVariants.keepsEffects(step, procedure, function.outerReads()))
            .forEach(step -> require(step, "the function " + name));
      }
    }
  }

  /** Why new code cannot declare real variables, if the nest uses a kind that it cannot name. */
  private Optional<Reason> frozenKind() {
    String subject = "the kind of a function's result or argument";
    List<VaryingStep> untested = new ArrayList<>();
    nestScope
        .types()
        .frozen()
        .forEach((type, steps) -> {
          if (type.isInteger()) {
            steps.forEach(step -> require(step, subject));
          } else if (!testAll(steps)) {
            untested.addAll(steps);
          }
        });
    return untested.stream().findFirst().map(step -> refusal(step, subject).reason());
  }

  /** Guards the integer kinds: new bounds are proved free of overflow only for these sizes. */
  private void integerKinds() {
    KindTable kinds = nestScope.types().kinds();
    for (Type type : kinds.types()) {
      if (type.isInteger()
          && !kinds.origins(type).stream().allMatch(origin -> testAll(origin.steps()))) {
        constantTests.add(kinds.expression(type) + " == " + type.bits() / Byte.SIZE);
      }
    }
  }

  /** Adds the {@code #if} terms for all of {@code varying}, or returns false and adds none. */
  private boolean testAll(Collection<VaryingStep> varying) {
    List<PresenceCondition> presences =
        varying.stream().map(VaryingStep::variation).map(Variation::presence).distinct().toList();
    BuildVariants builds = scope.file().builds();
    List<Optional<List<String>>> found =
        presences.stream().map(presence -> builds.conditions(presence, line)).toList();
    boolean possible = found.stream().allMatch(Optional::isPresent);
    if (possible) {
      found.forEach(terms -> conditions.addAll(terms.orElseThrow()));
    }
    return possible;
  }

  private void require(VaryingStep step, String subject) {
    if (!testAll(List.of(step))) {
      throw refusal(step, subject);
    }
  }

  private Refusal refusal(VaryingStep step, String subject) {
    Path file = step.step().scope().file().path();
    return nestScope.refuse(
        MissedReason.VARIES_BY_BUILD,
        subject,
        file.getFileName() + ":" + (step.variation().line() + 1));
  }
}
