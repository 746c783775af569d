package dev.afina.frontend.fortran.scope;

import dev.afina.frontend.fortran.parse.Action;
import dev.afina.frontend.fortran.parse.Names;
import dev.afina.frontend.fortran.parse.Specification;
import dev.afina.frontend.fortran.parse.Syntax;
import dev.afina.frontend.fortran.parse.Term;
import dev.afina.frontend.fortran.scan.Statement;
import java.util.Collections;
import java.util.HashSet;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * A parsed statement, with the scope in which its names are resolved. The steps of a unit are the
 * nodes of its control-flow graph.
 *
 * @param reads in lower case, the names whose values it may read
 */
public record Step(Statement statement, Syntax syntax, Scope scope, Set<String> reads) {
  public Step(Statement statement, Syntax syntax, Scope scope) {
    this(statement, syntax, scope, Collections.unmodifiableSet(reads(statement, syntax)));
  }

  private static Set<String> reads(Statement statement, Syntax syntax) {
    return switch (syntax) {
      case Action.Directive _ when statement.kind() == Statement.Kind.CONDITIONAL ->
          Names.inUnparsed(statement.text());
      case Action action ->
          action.reads().stream()
              .flatMap(term -> term.names().stream())
              .collect(Collectors.toSet());
      case Specification.Unparsed _ -> Names.inUnparsed(statement.text());
      case Specification.Declaration _ -> Names.in(statement.text());
      case Specification _ -> Set.of();
    };
  }

  /** The lower-case name of the scalar that it always assigns, or an empty string. */
  public String defines() {
    return defined(syntax);
  }

  /** In lower case, all the names that it reads or writes. */
  public Set<String> mentions() {
    Set<String> names = new HashSet<>(reads());
    names.add(defined(syntax instanceof Action.Guarded guarded ? guarded.action() : syntax));
    return names;
  }

  private static String defined(Syntax syntax) {
    return switch (syntax) {
      case Action.Assignment(Term.Name(String name), _) -> Names.key(name);
      case Action.Do loop -> Names.key(loop.counter());
      default -> "";
    };
  }
}
