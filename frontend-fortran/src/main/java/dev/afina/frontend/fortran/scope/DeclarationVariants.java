package dev.afina.frontend.fortran.scope;

import dev.afina.frontend.fortran.parse.Action;
import dev.afina.frontend.fortran.parse.Attribute;
import dev.afina.frontend.fortran.parse.Names;
import dev.afina.frontend.fortran.parse.Specification;
import dev.afina.frontend.fortran.parse.TypeSpec;
import dev.afina.frontend.fortran.scan.Provenance;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * How the declaration of one name varies from build to build.
 *
 * @param steps the varying statements that affect it, including those that this build compiles
 */
public record DeclarationVariants(Symbol symbol, List<VaryingStep> steps) {
  /** How a name may differ in another build, apart from its kind, its bounds and its value. */
  public enum Difference {
    /** An integer in place of a real, or the reverse. */
    NUMBER,
    /** Whether it is a pointer or a target. */
    POINTING,
    /** Whether it is allocatable, contiguous or saved. */
    STORAGE,
    /** Whether it is declared at all. */
    EXISTENCE,
    OTHER
  }

  private static final Set<TypeSpec.Family> REALS =
      Set.of(TypeSpec.Family.REAL, TypeSpec.Family.DOUBLE_PRECISION);

  /** For the name {@code written}, as {@code scope} sees it. */
  public static DeclarationVariants of(String written, Scope user) {
    Scope scope = user.symbols.containsKey(Names.key(written)) ? user : user.written();
    return scope.variants.computeIfAbsent(
        Names.key(written), name -> new VariantLookup(scope, name).result());
  }

  /** For {@code symbol} in its own scope, which for a component is its derived type. */
  public static DeclarationVariants of(Symbol symbol) {
    return symbol.owner().kind() == Scope.Kind.TYPE
        ? new DeclarationVariants(symbol, symbol.owner().varying.about(symbol.name()))
        : of(symbol.name(), symbol.owner());
  }

  /** Whether another build may spell its type differently. */
  public boolean mayChangeType() {
    Stream<String> spellings = declarations().flatMap(step -> spelling(step).stream());
    Stream<String> implicit =
        symbol.type.isPresent()
            ? Stream.empty()
            : symbol.type().map(type -> type.spec().spelled()).stream();
    return mayBeAnother()
        || Stream.concat(implicit, spellings).map(Names::key).distinct().count() > 1;
  }

  /** Whether a named constant may have another value. */
  boolean mayChangeValue() {
    return mayBeAnother()
        || declarations().flatMap(step -> entity(step).value().stream()).distinct().count() > 1;
  }

  private boolean mayBeAnother() {
    return steps.stream()
        .anyMatch(step ->
            !step.isCompiled()
                && (step.syntax() instanceof Specification.Use
                    || step.syntax() instanceof Specification.Implicit
                    || step.syntax() instanceof Specification.Unit
                    || step.syntax() instanceof Specification.Include
                    || step.syntax() instanceof Specification.Unparsed
                    || !step.step().scope().equals(symbol.owner())));
  }

  public Set<Difference> differences() {
    Set<Difference> differences = EnumSet.noneOf(Difference.class);
    for (VaryingStep step : steps) {
      (step.isCompiled() ? ofCompiled(step) : ofAlternative(step)).ifPresent(differences::add);
    }
    declarations()
        .collect(Collectors.partitioningBy(step -> spelling(step).isPresent()))
        .forEach((typed, group) -> compareAttributes(group, typed, differences));
    return differences;
  }

  private Optional<Difference> ofCompiled(VaryingStep step) {
    return switch (step.syntax()) {
      case Specification.Declaration _ -> Optional.empty();
      // These statements only make this build's analysis more conservative.
      case Specification.Common _, Specification.Equivalence _, Action.Directive _ ->
          Optional.empty();
      case Specification.Mark mark when !isAccess(mark.attribute()) -> Optional.empty();
      case Specification.Use _,
          Specification.Mark _,
          Specification.Unit _,
          Specification.Interface _ ->
          Optional.of(Difference.EXISTENCE);
      default -> Optional.of(Difference.OTHER).filter(_ -> !step.variation().numbersOnly());
    };
  }

  private Optional<Difference> ofAlternative(VaryingStep step) {
    boolean isOwn = isOwn(step);
    return switch (step.syntax()) {
      case Specification.Declaration declaration when isOwn ->
          compareShape(declaration, entity(step));
      case Specification.Declaration _, Specification.Use _ when isNamedNumber() ->
          Optional.of(Difference.NUMBER);
      case Specification.Mark mark when isOwn && isAccess(mark.attribute()) ->
          Optional.of(Difference.EXISTENCE);
      case Specification.Mark mark when isOwn && mark.attribute() == Attribute.SAVE ->
          Optional.of(Difference.STORAGE);
      case Specification.Unit heading
          when symbol.has(Attribute.RESULT)
              && heading.type().isPresent()
              && symbol.type().isPresent() ->
          compareTypes(symbol.type().orElseThrow().spec(), heading.type().orElseThrow());
      // Another build's procedure of the same name is compared statement by statement.
      case Specification.Unit _ when symbol.is(Symbol.Body.class) ->
          Optional.of(Difference.EXISTENCE);
      default ->
          Optional.of(Difference.OTHER)
              .filter(_ -> !step.variation().numbersOnly() || hidesNumberFromModel(step));
    };
  }

  /** Whether the IR holds the value, and not the name, of a macro in a statement function. */
  private boolean hidesNumberFromModel(VaryingStep step) {
    return symbol.is(Symbol.StatementFunction.class)
        && symbol.owner().steps().stream()
            .map(Step::statement)
            .filter(own -> own.firstLine() == step.variation().line())
            .anyMatch(own -> own.provenance().compareTo(Provenance.ALIASED) > 0);
  }

  private boolean isNamedNumber() {
    return symbol.has(Attribute.PARAMETER) && symbol.rank() == 0;
  }

  private static boolean isAccess(Attribute attribute) {
    return attribute == Attribute.PUBLIC || attribute == Attribute.PRIVATE;
  }

  private Optional<Difference> compareShape(
      Specification.Declaration alternative, Specification.Entity entity) {
    int rank = entity.dimensions().size();
    boolean shapedHere =
        declarations().anyMatch(step -> step.isCompiled() && !entity(step).dimensions().isEmpty());
    if (entity.unusual()
        || (rank != symbol.rank()
            && (rank > 0 || (shapedHere && alternative.type().isPresent())))) {
      return Optional.of(Difference.OTHER);
    }
    return alternative
        .type()
        .flatMap(type ->
            symbol.type().isPresent()
                ? compareTypes(symbol.type().get().spec(), type)
                : Optional.of(Difference.OTHER));
  }

  private static Optional<Difference> compareTypes(TypeSpec own, TypeSpec alternative) {
    Set<TypeSpec.Family> families = EnumSet.of(own.family(), alternative.family());
    if ((families.size() == 1 && own.derived().equalsIgnoreCase(alternative.derived()))
        || REALS.containsAll(families)) {
      return Optional.empty();
    }
    families.remove(TypeSpec.Family.INTEGER);
    return Optional.of(REALS.containsAll(families) ? Difference.NUMBER : Difference.OTHER);
  }

  /** {@code group} holds either the type declarations or the attribute statements. */
  private void compareAttributes(
      List<VaryingStep> group, boolean typed, Set<Difference> differences) {
    boolean compiled = group.stream().anyMatch(VaryingStep::isCompiled);
    boolean replaced = compiled && !group.stream().allMatch(VaryingStep::isCompiled);
    if (typed && compiled && !replaced) {
      differences.add(Difference.EXISTENCE);
      return;
    }
    List<Set<Attribute>> sets = group.stream().map(this::attributes).toList();
    sets.stream()
        .flatMap(Set::stream)
        .filter(attribute -> !replaced || !sets.stream().allMatch(set -> set.contains(attribute)))
        .map(DeclarationVariants::differenceOf)
        .forEach(differences::add);
  }

  private Set<Attribute> attributes(VaryingStep step) {
    Set<Attribute> attributes =
        new HashSet<>(((Specification.Declaration) step.syntax()).attributes());
    if (entity(step).value().isPresent() && !attributes.contains(Attribute.PARAMETER)) {
      attributes.add(Attribute.SAVE);
    }
    if (entity(step).dimensions().stream().anyMatch(bounds -> bounds.endsWith(":"))) {
      attributes.add(Attribute.ASSUMED_SHAPE);
    }
    return attributes;
  }

  private static Difference differenceOf(Attribute attribute) {
    return switch (attribute) {
      case POINTER, TARGET -> Difference.POINTING;
      case ALLOCATABLE, ASSUMED_SHAPE, CONTIGUOUS, SAVE, PARAMETER -> Difference.STORAGE;
      case PUBLIC, PRIVATE -> Difference.EXISTENCE;
      default -> Difference.OTHER;
    };
  }

  private Stream<VaryingStep> declarations() {
    return steps.stream()
        .filter(step -> step.syntax() instanceof Specification.Declaration)
        .filter(this::isOwn);
  }

  private boolean isOwn(VaryingStep step) {
    return step.step().scope().equals(symbol.owner()) && step.subjects().contains(symbol.name());
  }

  private static Optional<String> spelling(VaryingStep declaration) {
    return ((Specification.Declaration) declaration.syntax()).type().map(TypeSpec::spelled);
  }

  private Specification.Entity entity(VaryingStep declaration) {
    return ((Specification.Declaration) declaration.syntax())
        .entities().stream()
            .filter(entity -> Names.key(entity.name()).equals(symbol.name()))
            .findFirst()
            .orElseThrow();
  }
}
