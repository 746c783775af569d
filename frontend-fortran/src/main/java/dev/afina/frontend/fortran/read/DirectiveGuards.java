package dev.afina.frontend.fortran.read;

import dev.afina.frontend.fortran.flow.Clauses;
import dev.afina.frontend.fortran.flow.DoLoop;
import dev.afina.frontend.fortran.flow.Regions.Region;
import dev.afina.frontend.fortran.flow.StepRange;
import dev.afina.frontend.fortran.flow.Structure;
import dev.afina.frontend.fortran.parse.Names;
import dev.afina.frontend.fortran.scan.Statement;
import dev.afina.frontend.fortran.scope.Step;
import dev.afina.frontend.fortran.write.Placement;
import dev.afina.frontend.fortran.write.SerialGuard;
import dev.afina.ir.MissedReason;
import dev.afina.ir.Variable;
import dev.afina.transform.Uses;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Works out how a build that obeys a nest's {@link IgnoredDirectives} is given the original. */
final class DirectiveGuards {
  /** A name that no parenthesis follows, and that is no component. */
  private static final Pattern SCALAR = Pattern.compile("(?<![\\w%.])[a-z]\\w*+(?!\\()");

  private final UnitSites unit;
  private final NestContext context;
  private final DoLoop first;
  private final List<Statement> inside;
  private final List<Region> around;

  DirectiveGuards(UnitSites unit, DoLoop first, StepRange steps, NestContext context) {
    this.unit = unit;
    this.context = context;
    this.first = first;
    Structure structure = unit.flow().structure();
    inside =
        Stream.concat(
                steps
                    .positions()
                    .filter(unit.ignoredDirectives()::isAt)
                    .mapToObj(structure::statement),
                context.nestScope().copies().bodies().stream()
                    .flatMap(body ->
                        body.steps().stream()
                            .map(Step::statement)
                            .filter(statement ->
                                body.file()
                                    .dialect()
                                    .ignoredDirectives()
                                    .contains(statement.kind()))))
            .toList();
    around = unit.ignoredDirectives().around(first, steps);
  }

  Placement addedTo(Placement plain) {
    boolean hasOpenAcc =
        inside.stream().anyMatch(directive -> directive.kind() == Statement.Kind.OPEN_ACC)
            || around.stream()
                .anyMatch(region ->
                    region.kind() == Statement.Kind.OPEN_ACC
                        && unit.ignoredDirectives().isAt(region.start()));
    boolean hasOpenMp =
        inside.stream().anyMatch(directive -> directive.kind() != Statement.Kind.OPEN_ACC);
    return new Placement(
        plain.original(),
        plain.style(),
        plain.takenNames(),
        plain.hiddenIntrinsics(),
        hasOpenMp ? undeclared(plain) : plain.undeclared(),
        plain.neededNames(),
        plain.nonPrivatizable(),
        plain.nodes(),
        plain.guard().and(hasOpenAcc ? List.of("!defined(_OPENACC)") : List.of()),
        hasOpenMp ? Optional.of(serialGuard(plain)) : Optional.empty(),
        plain.followsDirective(),
        plain.callees(),
        plain.sharedLines(),
        plain.isPure());
  }

  private SerialGuard serialGuard(Placement plain) {
    if (!openMpAround().allMatch(IgnoredDirectives::allowsParallel)) {
      throw context.nestScope().refuse(MissedReason.BOUND_TO_DIRECTIVE);
    }
    if (openMpAround().findAny().isEmpty()) {
      return new SerialGuard(List.of());
    }
    Set<String> privates = privates(plain);
    if (!Collections.disjoint(privates, plain.nonPrivatizable())
        || (isDefaultNone()
            && directives()
                .anyMatch(clauses ->
                    clauses.arguments().getOrDefault("default", "").equals("private")))) {
      throw context.nestScope().refuse(MissedReason.BOUND_TO_DIRECTIVE);
    }
    return new SerialGuard(List.copyOf(privates));
  }

  /** The variables that the original can use without the region around it naming them. */
  private Set<String> privates(Placement plain) {
    Set<String> names = new TreeSet<>();
    directives().forEach(clauses -> names.addAll(clauses.privates()));
    names.retainAll(
        Uses.variables(plain.nodes()).stream()
            .map(variable -> Names.key(variable.name()))
            .toList());
    Uses.loops(plain.nodes())
        .filter(loop -> loop.counter().home() != Variable.Home.NEST)
        .forEach(loop -> names.add(Names.key(loop.counter().name())));
    names.removeAll(context.nestScope().locals().declared());
    return names;
  }

  /**
   * The undeclared variables to keep out of a new block. Threads may share any of them, and would
   * each get their own in a block. Under {@code default(none)}, a clause has named those already.
   */
  private List<String> undeclared(Placement plain) {
    List<String> all = context.undeclared();
    boolean namesAnother =
        inside.stream()
            .filter(line -> line.kind() == Statement.Kind.CONDITIONAL)
            .flatMap(line -> SCALAR.matcher(line.text()).results())
            .anyMatch(name -> !all.contains(name.group()) && isImplicit(name.group()));
    if (namesAnother
        || (isDefaultNone()
            && plain.undeclared().stream().map(Names::key).anyMatch(privates(plain)::contains))) {
      throw context.nestScope().refuse(MissedReason.DIRECTIVE_INSIDE);
    }
    return isDefaultNone() ? plain.undeclared() : all;
  }

  private boolean isImplicit(String name) {
    return context.scope().declared(name).isEmpty()
        && context.scope().resolve(name).type().isPresent()
        && !unit.firstMentions().precede(name, first.start());
  }

  private Stream<Clauses> directives() {
    return inside.stream()
        .filter(directive -> directive.kind() == Statement.Kind.OPEN_MP)
        .map(directive -> Clauses.of(directive.text()));
  }

  private Stream<Region> openMpAround() {
    return around.stream().filter(region -> region.kind() == Statement.Kind.OPEN_MP);
  }

  private boolean isDefaultNone() {
    return openMpAround()
        .anyMatch(
            region -> region.clauses().arguments().getOrDefault("default", "").equals("none"));
  }
}
