package dev.afina.frontend.fortran.scope;

import dev.afina.frontend.Compilation;
import dev.afina.frontend.fortran.parse.Action;
import dev.afina.frontend.fortran.parse.Attribute;
import dev.afina.frontend.fortran.parse.Names;
import dev.afina.frontend.fortran.parse.Specification;
import dev.afina.frontend.fortran.parse.Specification.Keyword;
import dev.afina.frontend.fortran.parse.Specification.Unit;
import dev.afina.frontend.fortran.parse.Specification.UnitKind;
import dev.afina.frontend.fortran.parse.StatementParser;
import dev.afina.frontend.fortran.parse.StatementParser.Place;
import dev.afina.frontend.fortran.parse.Syntax;
import dev.afina.frontend.fortran.scan.ScannedFile;
import dev.afina.frontend.fortran.scan.Statement;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Builds the scopes of a file, and gives each statement to its scope. */
public final class ScopeBuilder {
  private static final int DEEPEST = 64;

  private final ScannedFile file;
  private final Modules modules;
  private final List<Scope> units = new ArrayList<>();
  private final Deque<OpenUnit> open = new ArrayDeque<>();

  private final VariationPlacer variations;

  private ScopeBuilder(ScannedFile file, Modules modules) {
    this.variations = new VariationPlacer(file);
    this.file = file;
    this.modules = modules;
  }

  /** The file's program units and procedures, in order. Modules are read when a name needs them. */
  public static List<Scope> units(ScannedFile file, Compilation compilation, ModuleFiles others) {
    return units(file, new Modules(file, compilation, others));
  }

  static List<Scope> units(ScannedFile file, Modules modules) {
    ScopeBuilder builder = new ScopeBuilder(file, modules);
    file.statements().forEach(builder::add);
    builder.variations.finish();
    return builder.units;
  }

  private void add(Statement statement) {

    Syntax syntax =
        StatementParser.parse(
            statement, open.isEmpty() ? Place.BETWEEN_UNITS : open.getFirst().place());
    if (open.isEmpty() && !(syntax instanceof Unit unit && unit.kind() != UnitKind.TYPE)) {
      if (syntax instanceof Action.Directive) {
        return;
      }
      start(Unit.named(UnitKind.PROGRAM, "", ""), statement);
    }
    variations.advanceTo(statement.firstLine(), Optional.ofNullable(open.peek()));
    switch (syntax) {
      case Unit unit when open.size() < DEEPEST && !listsProcedures(unit) -> start(unit, statement);
      case Unit _ -> open.getFirst().add(statement, Keyword.IRRELEVANT);
      case Keyword.END_UNIT -> open.pop().add(statement, syntax);
      default -> open.getFirst().add(statement, syntax);
    }
    if (syntax != Keyword.END_UNIT) {
      variations.visit(open.getFirst());
    }
  }

  private boolean listsProcedures(Unit unit) {
    return unit.kind() == UnitKind.SEPARATE_BODY
        && !open.isEmpty()
        && open.getFirst().inInterface();
  }

  private void start(Unit unit, Statement statement) {
    Optional<Scope> outer = Optional.ofNullable(open.peek()).map(OpenUnit::scope);
    Scope.Kind kind = kindOf(unit);
    boolean submodule = unit.kind() == UnitKind.SUBMODULE;
    Scope scope =
        new Scope(
            kind, submodule ? modules.named(Names.key(unit.related())) : outer, file, modules);
    new Declarations(scope).enter(unit, statement);
    scope.steps.add(new Step(statement, unit, scope));
    scope.unknownCause =
        file.rejection().map(error -> "the preprocessor rejects its file: " + error);
    if (submodule) {
      String parent = Names.key(unit.related());
      if (scope.outwards().count() == 1) {
        scope.imports.add(new Specification.Use(parent, false, Map.of()));
      }
      modules.add(
          UnitScanner.submodule(parent.replaceFirst(":.*", ""), Names.key(unit.name())), scope);
    } else if (unit.kind() == UnitKind.MODULE) {
      modules.add(Names.key(unit.name()), scope);
    } else if ((unit.kind() == UnitKind.FUNCTION || unit.kind() == UnitKind.SUBROUTINE)
        && outer.isEmpty()) {
      modules.add(UnitScanner.procedure(Names.key(unit.name())), scope);
    } else if (unit.kind() == UnitKind.SEPARATE_BODY) {
      takeInterface(scope, unit);
    }
    outer.ifPresent(host -> declareIn(host, unit, scope));
    outer.ifPresent(_ -> open.getFirst().addSpecific(unit.name()));
    variations.opened(scope, unit.name());
    if (kind != Scope.Kind.TYPE && kind != Scope.Kind.INTERFACE_BODY) {
      units.add(scope);
    }
    open.push(
        new OpenUnit(
            scope, host -> new Scope(Scope.Kind.CONSTRUCT, Optional.of(host), file, modules)));
  }

  private Scope.Kind kindOf(Unit unit) {
    return switch (unit.kind()) {
      case PROGRAM -> Scope.Kind.PROGRAM;
      case MODULE, SUBMODULE -> Scope.Kind.MODULE;
      case TYPE -> Scope.Kind.TYPE;
      case SUBROUTINE, FUNCTION, SEPARATE_BODY ->
          !open.isEmpty() && open.getFirst().inInterface()
              ? Scope.Kind.INTERFACE_BODY
              : Scope.Kind.PROCEDURE;
    };
  }

  private static void declareIn(Scope host, Unit unit, Scope scope) {
    Symbol symbol = host.declare(unit.name());
    if (symbol.definition.isEmpty() || scope.kind() == Scope.Kind.TYPE) {
      symbol.definition = Optional.of(new Symbol.Body(scope));
    }
    if (scope.kind() == Scope.Kind.PROCEDURE) {
      host.contained.add(scope);
    }
  }

  private static void takeInterface(Scope body, Unit unit) {
    body.declared(unit.name())
        .flatMap(symbol -> symbol.as(Symbol.Body.class))
        .ifPresentOrElse(
            declaration -> {
              body.heading = declaration.scope().heading;
              declaration.scope().symbols.values().stream()
                  .filter(symbol -> symbol.has(Attribute.DUMMY) || symbol.has(Attribute.RESULT))
                  .forEach(symbol -> body.symbols.put(symbol.name(), symbol));
            },
            () ->
                body.unknownCause =
                    Optional.of("the interface of " + unit.name() + " was not found"));
  }
}
