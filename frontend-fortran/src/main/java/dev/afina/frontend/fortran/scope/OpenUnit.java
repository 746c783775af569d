package dev.afina.frontend.fortran.scope;

import dev.afina.frontend.fortran.parse.Action;
import dev.afina.frontend.fortran.parse.Attribute;
import dev.afina.frontend.fortran.parse.Names;
import dev.afina.frontend.fortran.parse.Specification;
import dev.afina.frontend.fortran.parse.Specification.Keyword;
import dev.afina.frontend.fortran.parse.StatementParser.Place;
import dev.afina.frontend.fortran.parse.Syntax;
import dev.afina.frontend.fortran.scan.Brackets;
import dev.afina.frontend.fortran.scan.Statement;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A program unit that is still being read, and the constructs that are open in it. */
final class OpenUnit {
  private static final int DEEPEST = 200;
  private static final Pattern BINDINGS =
      Pattern.compile("procedure(?:(?:,(?:pass|public|private|non_overridable))*+::)?([\\w$=>,]+)");
  private static final Pattern SPECIFICS = Pattern.compile("(?:module)?procedure(?:::)?([\\w$,]+)");

  private record Construct(Action.Open open, Scope outer) {}

  private final Scope unit;
  private final UnaryOperator<Scope> newScopeIn;
  private final Deque<Construct> constructs = new ArrayDeque<>();
  private Scope scope;
  private boolean declaring = true;
  private boolean afterContains;
  private boolean inInterface;
  private String generic = "";

  OpenUnit(Scope unit, UnaryOperator<Scope> newScopeIn) {
    this.unit = unit;
    this.newScopeIn = newScopeIn;
    this.scope = unit;
  }

  Scope scope() {
    return scope;
  }

  boolean isDeclaring() {
    return declaring;
  }

  boolean inInterface() {
    return inInterface;
  }

  Place place() {
    return inInterface || (afterContains && unit.kind() != Scope.Kind.TYPE)
        ? Place.BETWEEN_PROCEDURES
        : Place.IN_BODY;
  }

  void add(Statement statement, Syntax syntax) {
    if (syntax == Keyword.END_INTERFACE) {
      inInterface = false;
    }
    if (inInterface || afterContains) {
      noteProcedures(Names.key(statement.text()));
      return;
    }
    Step step = new Step(statement, syntax, scope);
    if (declaring
        && syntax instanceof Action.Assignment assignment
        && new Declarations(scope).statementFunction(assignment)) {
      unit.steps.add(new Step(statement, Keyword.IRRELEVANT, scope));
      return;
    }
    unit.steps.add(step);
    unit.mentioned.addAll(step.mentions());
    switch (syntax) {
      case Action.Directive _ -> directive(statement);
      case Action action -> act(action);
      case Specification.Unparsed _ when !declaring -> {}
      case Specification specification -> {
        new Declarations(scope).enter(specification, statement);
        inInterface = specification instanceof Specification.Interface;
        generic = specification instanceof Specification.Interface(String name) ? name : "";
        afterContains = specification == Keyword.CONTAINS;
      }
    }
  }

  private void noteProcedures(String text) {
    Matcher list = (inInterface ? SPECIFICS : BINDINGS).matcher(text);
    for (String item : list.matches() ? Brackets.split(list.group(1), ",") : List.<String>of()) {
      if (inInterface) {
        addSpecific(item);
      } else {
        unit.bindings.put(item.replaceFirst("=>.*", ""), item.replaceFirst(".*=>", ""));
      }
    }
  }

  /** Adds a procedure to the generic interface that is open, if any. */
  void addSpecific(String name) {
    if (inInterface && !generic.isEmpty()) {
      scope.declare(generic).specifics.add(name);
    }
  }

  private void directive(Statement directive) {
    if (directive.text().startsWith("threadprivate(")) {
      new Declarations(scope).mark(Attribute.THREADPRIVATE, Names.in(directive.text()));
    }
  }

  private void act(Action action) {
    declaring = false;
    switch (action) {
      case Action.Open open when constructs.size() < DEEPEST -> enter(open);
      case Action.Branch branch when !constructs.isEmpty() -> {
        Construct select = constructs.getFirst();
        if (select.open().construct() == Action.Construct.SELECT_TYPE) {
          scope = newScopeIn.apply(select.outer());
          new Declarations(scope).aliases(select.open(), branch.guard(), select.outer());
        }
      }
      case Action.Close close when !close.ofLoop() && !constructs.isEmpty() ->
          scope = constructs.pop().outer();
      default -> {}
    }
  }

  private void enter(Action.Open open) {
    Scope outer = scope;
    constructs.push(new Construct(open, outer));
    declaring = open.construct() == Action.Construct.BLOCK;
    if (declaring || open.construct() == Action.Construct.ASSOCIATE) {
      scope = newScopeIn.apply(outer);
      new Declarations(scope).aliases(open, Optional.empty(), outer);
    }
  }
}
