package dev.afina.frontend.fortran.read;

import dev.afina.frontend.Subexpressions;
import dev.afina.frontend.fortran.flow.Structure;
import dev.afina.frontend.fortran.parse.Action;
import dev.afina.frontend.fortran.parse.Names;
import dev.afina.frontend.fortran.parse.Specification;
import dev.afina.frontend.fortran.parse.Syntax;
import dev.afina.frontend.fortran.parse.Term;
import dev.afina.frontend.fortran.scope.Symbol;
import dev.afina.ir.Expr;
import dev.afina.ir.MissedReason;
import dev.afina.ir.Refusal;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/**
 * Turns the body of a {@link Callee} into one expression, by following each path to its end. It
 * throws a {@link Refusal} for whatever cannot be put in the caller's terms.
 */
final class CalleeBody {
  private static final int MOST_BRANCHES = 16;
  private static final int LARGEST_VALUE = 400;

  private final Callee callee;
  private final Structure structure;
  private final Symbol result;
  private final NestScope nestScope;
  private final ExpressionReader expressions;
  private int branches;

  CalleeBody(Callee callee, Symbol result, NestScope nestScope, ExpressionReader expressions) {
    this.callee = callee;
    this.structure = callee.structure();
    this.result = result;
    this.nestScope = nestScope;
    this.expressions = expressions;
  }

  /** The result, given the values of the dummy arguments by their names. */
  Expr result(Map<String, Expr> arguments) {
    return small(from(0, arguments));
  }

  private Expr from(int position, Map<String, Expr> values) {
    return position < structure.size()
        ? run(structure.syntax(position), position, values)
        : returned(values);
  }

  private Expr run(Syntax syntax, int position, Map<String, Expr> values) {
    return switch (syntax) {
      case Action.Assignment(Term.Name(String name), Term value) when callee.isLocal(name) -> {
        Map<String, Expr> after = new HashMap<>(values);
        after.put(Names.key(name), small(as(callee.body().resolve(name), read(value, values))));
        yield from(position + 1, after);
      }
      case Action.Guarded(Term condition, Action action) ->
          choice(
              read(condition, values),
              () -> run(action, position, values),
              () -> from(position + 1, values));
      case Action.Open open when open.construct() == Action.Construct.IF -> enter(position, values);
      case Action.Branch _ -> from(structure.end(position) + 1, values);
      case Action.Other other when other.keyword().equals("return") -> returned(values);
      case Specification.Entry _, Specification.Unparsed _, Specification.Include _ ->
          throw refusal();
      case Specification _, Action.Close _, Action.Continue _ -> from(position + 1, values);
      case Action _ -> throw refusal();
    };
  }

  /** Tries the branch that starts at {@code head}, and then those after it. */
  private Expr enter(int head, Map<String, Expr> values) {
    List<Term> test = ((Action) structure.syntax(head)).reads();
    return test.isEmpty()
        ? from(head + 1, values)
        : choice(
            read(test.getFirst(), values),
            () -> from(head + 1, values),
            () -> enter(structure.nextBranch(head), values));
  }

  private Expr choice(Expr condition, Supplier<Expr> whenTrue, Supplier<Expr> whenFalse) {
    if (++branches > MOST_BRANCHES) {
      throw refusal();
    }
    Expr first = whenTrue.get();
    return new Expr.Conditional(condition, first, whenFalse.get(), first.type());
  }

  private Expr returned(Map<String, Expr> values) {
    Expr value = values.get(result.name());
    if (value == null) {
      throw refusal();
    }
    return value;
  }

  private Expr read(Term term, Map<String, Expr> values) {
    if (!callee.carriesOver(term, values.keySet())) {
      throw refusal();
    }
    return expressions.within(values).read(term);
  }

  private Expr as(Symbol local, Expr value) {
    return new CallReader(nestScope, expressions).as(local, value);
  }

  /** Limits a value's size. Each use of a local copies it, so a few lines can make a huge tree. */
  private Expr small(Expr value) {
    if (Subexpressions.exceed(value, LARGEST_VALUE)) {
      throw refusal();
    }
    return value;
  }

  private Refusal refusal() {
    return nestScope.refuse(MissedReason.TOO_LARGE_IN_FORTRAN);
  }
}
