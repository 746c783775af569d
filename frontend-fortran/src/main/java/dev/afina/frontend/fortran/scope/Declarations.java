package dev.afina.frontend.fortran.scope;

import dev.afina.frontend.fortran.parse.Action;
import dev.afina.frontend.fortran.parse.Attribute;
import dev.afina.frontend.fortran.parse.Names;
import dev.afina.frontend.fortran.parse.Specification;
import dev.afina.frontend.fortran.parse.Term;
import dev.afina.frontend.fortran.parse.TypeSpec;
import dev.afina.frontend.fortran.scan.Statement;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Enters the names that statements declare into a scope. */
record Declarations(Scope scope) {

  void enter(Specification specification, Statement statement) {
    switch (specification) {
      case Specification.Declaration declaration ->
          declaration.entities().forEach(entity -> declare(declaration, entity));
      case Specification.Mark(Attribute attribute, Set<String> names) -> mark(attribute, names);
      case Specification.Common common -> common.blocks().forEach(this::common);
      case Specification.Equivalence equivalence -> equivalence.sets().forEach(this::tie);
      case Specification.Implicit implicit ->
          implicit
              .types()
              .forEach(
                  (letter, type) -> scope.implicitTypes.put(letter, new DeclaredType(type, scope)));
      case Specification.Use use -> scope.imports.add(use);
      case Specification.Include(String file) -> include(file);
      case Specification.Keyword keyword -> scope.keywords.add(keyword);
      case Specification.Interface(String name) ->
          scope.declare(name).attributes.add(Attribute.GENERIC);
      case Specification.Entry(Specification.Unit entry) -> entry(entry);
      case Specification.Unit unit -> heading(unit);
      case Specification.Unparsed(boolean affectingAllNames) -> {
        scope.unparsedNames.addAll(Names.inUnparsed(statement.text()));
        if (affectingAllNames) {
          scope.unknownCause = Optional.of("a declaration in its scope cannot be read");
        }
      }
    }
  }

  void mark(Attribute attribute, Set<String> names) {
    scope.marked.computeIfAbsent(attribute, _ -> new HashSet<>()).addAll(names);
  }

  private void declare(Specification.Declaration declaration, Specification.Entity entity) {
    Symbol symbol = shaped(entity);
    symbol.attributes.addAll(declaration.attributes());
    if (entity.unusual() || (declaration.type().isPresent() && symbol.type.isPresent())) {
      symbol.definition =
          Optional.of(new Symbol.Unknown("it has a length, a codimension or two types"));
    }
    declaration.type().ifPresent(type -> symbol.type = Optional.of(new DeclaredType(type, scope)));
    if (entity.value().isPresent()) {
      symbol.value = entity.value();
      symbol.attributes.add(Attribute.SAVE);
    }
  }

  private Symbol shaped(Specification.Entity entity) {
    Symbol symbol = scope.declare(entity.name());
    if (!entity.dimensions().isEmpty()) {
      symbol.rank = entity.dimensions().size();
      symbol.dimensions = entity.dimensions();
      if (entity.dimensions().getLast().endsWith(":")) {
        symbol.attributes.add(Attribute.ASSUMED_SHAPE);
      }
    }
    return symbol;
  }

  private void common(String block, List<Specification.Entity> members) {
    members.forEach(member -> shaped(member).commonBlock = Optional.of(block));
  }

  private void tie(List<String> names) {
    Set<Symbol> tied = new HashSet<>();
    for (String name : names) {
      tied.add(scope.declare(name));
      tied.addAll(scope.declare(name).equivalents);
    }
    Set<Symbol> all = Set.copyOf(tied);
    all.forEach(symbol -> symbol.equivalents = all);
  }

  private void include(String file) {
    if (Libraries.namesOf(file).isPresent()) {
      scope.imports.add(new Specification.Use(file, false, Map.of()));
    } else {
      scope.unknownCause =
          Optional.of("the included file " + file + " was not found; -I can name its folder");
    }
  }

  private void heading(Specification.Unit unit) {
    scope.heading = Optional.of(unit);
    unit.dummies().forEach(name -> scope.declare(name).attributes.add(Attribute.DUMMY));
    if (unit.kind() == Specification.UnitKind.FUNCTION) {
      Symbol result = scope.declare(unit.related());
      result.attributes.add(Attribute.RESULT);
      result.type = unit.type().map(type -> new DeclaredType(type, scope));
      scope
          .declare(unit.name())
          .attributes
          .add(
              unit.name().equalsIgnoreCase(unit.related()) ? Attribute.RESULT : Attribute.EXTERNAL);
    }
  }

  /**
   * Declares an {@code entry}. An argument that only some entries have may be absent, and all
   * results share their storage.
   */
  private void entry(Specification.Unit entry) {
    Specification.Unit main = scope.heading.orElse(entry);
    Set<String> shared = new HashSet<>(main.dummies().stream().map(Names::key).toList());
    shared.retainAll(entry.dummies().stream().map(Names::key).toList());
    entry.dummies().forEach(name -> scope.declare(name).attributes.add(Attribute.DUMMY));
    scope.symbols.values().stream()
        .filter(symbol -> symbol.has(Attribute.DUMMY) && !shared.contains(symbol.name()))
        .forEach(symbol -> symbol.attributes.add(Attribute.OPTIONAL));
    if (main.kind() == Specification.UnitKind.FUNCTION) {
      scope.declare(entry.related()).attributes.add(Attribute.RESULT);
      tie(List.of(main.related(), entry.related()));
    }
  }

  /** Declares the statement function that {@code assignment} defines, if it defines one. */
  boolean statementFunction(Action.Assignment assignment) {
    if (!(assignment.target() instanceof Term.Applied(Term.Name(String name), List<Term> dummies))
        || !dummies.stream().allMatch(Term.Name.class::isInstance)
        || !scope.declared(name).map(Symbol::leavesIntrinsicVisible).orElse(true)) {
      return false;
    }
    List<String> names = dummies.stream().map(dummy -> Names.key(dummy.spelled())).toList();
    scope.declare(name).definition =
        Optional.of(new Symbol.StatementFunction(names, assignment.value()));
    return true;
  }

  /** Declares the associate names of {@code open}, resolving its selectors in {@code outer}. */
  void aliases(Action.Open open, Optional<TypeSpec> guard, Scope outer) {
    for (int index = 0; index < open.aliases().size(); index++) {
      Symbol alias = scope.declare(open.aliases().get(index));
      Term term = open.reads().get(index);
      Optional<Designator> selector = Designator.of(term, outer);
      if (open.construct() == Action.Construct.SELECT_TYPE
          && (guard.isEmpty() || selector.isEmpty())) {
        alias.definition =
            Optional.of(new Symbol.Unknown("its type or rank is chosen at run time"));
      } else if (selector.isEmpty()) {
        alias.definition = Optional.of(new Symbol.Value(term, outer));
      } else {
        alias.definition = Optional.of(new Symbol.Alias(selector.get()));
        alias.rank = selector.get().rank();
        alias.type =
            guard.map(type -> new DeclaredType(type, outer)).or(() -> selector.get().last().type());
      }
    }
  }
}
