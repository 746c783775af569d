package dev.afina.frontend.fortran.read;

import dev.afina.frontend.fortran.parse.Action;
import dev.afina.frontend.fortran.parse.Attribute;
import dev.afina.frontend.fortran.parse.Specification;
import dev.afina.frontend.fortran.parse.TypeSpec;
import dev.afina.frontend.fortran.scope.DeclarationVariants;
import dev.afina.frontend.fortran.scope.Scope;
import dev.afina.frontend.fortran.scope.Symbol;
import dev.afina.frontend.fortran.scope.VaryingStep;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds how the functions that a nest calls vary by build, as its proof relied on them. */
final class FunctionVariants {
  private static final Set<Attribute> HARMLESS = Set.of(Attribute.PARAMETER, Attribute.INTRINSIC);

  private FunctionVariants() {}

  /** The statements of {@code procedure} that vary by more than their numbers. */
  static Stream<VaryingStep> in(Scope procedure) {
    return procedure.varyingSteps().stream().filter(step -> !step.variation().numbersOnly());
  }

  /** Whether every build that has {@code procedure} has these statements in it. */
  static boolean isTheSameInAll(Scope procedure) {
    return in(procedure).allMatch(step -> goesWithProcedure(step, procedure));
  }

  private static boolean goesWithProcedure(VaryingStep step, Scope procedure) {
    int heading = procedure.steps().getFirst().statement().firstLine();
    return step.isCompiled()
        && step.variation().branch().filter(lines -> lines.holds(heading)).isPresent();
  }

  /**
   * Whether a call of {@code procedure} has no side effect, and reads nothing but {@code read},
   * with or without {@code step}. What it computes may differ.
   */
  static boolean keepsEffects(VaryingStep step, Scope procedure, Set<Symbol> read) {
    if (goesWithProcedure(step, procedure)) {
      return true;
    }
    Specification.Unit own = procedure.heading().orElseThrow();
    return switch (step.syntax()) {
      case Specification.Declaration declaration ->
          HARMLESS.containsAll(declaration.attributes())
              && declaration.entities().stream()
                  .allMatch(entity -> isPlainLocal(entity, declaration, step, procedure));
      case Specification.Unit heading ->
          heading.name().equalsIgnoreCase(own.name())
              && heading.dummies().equals(own.dummies())
              && heading.type().map(TypeSpec::family).equals(own.type().map(TypeSpec::family));
      case Specification.Keyword keyword -> keyword != Specification.Keyword.SAVE_ALL;
      case Specification _ -> false;
      case Action _ ->
          step.isCompiled()
              || (CallTree.isHarmless(step.syntax(), step.step())
                  && step.step().reads().stream()
                      .allMatch(name -> isKnown(name, step, procedure, read)));
    };
  }

  /** Whether the entity hides no name, is not saved, and has the same rank as in this build. */
  private static boolean isPlainLocal(
      Specification.Entity entity,
      Specification.Declaration declaration,
      VaryingStep step,
      Scope procedure) {
    Symbol symbol = procedure.resolve(entity.name());
    boolean hasAlternative =
        DeclarationVariants.of(entity.name(), procedure).steps().stream()
            .anyMatch(alternative -> !alternative.isCompiled());
    return symbol.owner().equals(procedure)
        && entity.dimensions().size() == symbol.rank()
        && (entity.value().isEmpty() || declaration.attributes().contains(Attribute.PARAMETER))
        && (!step.isCompiled() || hasAlternative || !procedure.hasFallback(entity.name()));
  }

  private static boolean isKnown(String name, VaryingStep step, Scope procedure, Set<Symbol> read) {
    Symbol symbol = step.step().scope().resolve(name);
    boolean isApplied =
        Pattern.compile("(?i)(?<![\\w$])" + Pattern.quote(name) + "\\(")
            .matcher(step.statement().text())
            .find();
    if (isApplied && symbol.rank() == 0) {
      return Intrinsic.isHarmless(name) && symbol.leavesIntrinsicVisible();
    }
    return read.contains(symbol)
        || symbol.has(Attribute.PARAMETER)
        || (symbol.owner().equals(procedure) && !symbol.sharesStorage());
  }
}
