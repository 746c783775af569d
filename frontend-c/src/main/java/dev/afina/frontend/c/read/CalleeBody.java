package dev.afina.frontend.c.read;

import dev.afina.ir.Expr;
import dev.afina.ir.Type;
import java.util.List;
import java.util.stream.Stream;
import org.eclipse.cdt.core.dom.ast.IASTCompoundStatement;
import org.eclipse.cdt.core.dom.ast.IASTIfStatement;
import org.eclipse.cdt.core.dom.ast.IASTNode;
import org.eclipse.cdt.core.dom.ast.IASTReturnStatement;
import org.jspecify.annotations.Nullable;

/** Turns a callee's body into one expression, by following each path to its {@code return}. */
final class CalleeBody {
  private static final int MOST_BRANCHES = 16;

  private final Inlining inlining;
  private final Type type;
  private int branches;

  /** For a callee that returns a {@code type}. */
  CalleeBody(Inlining inlining, Type type) {
    this.inlining = inlining;
    this.type = type;
  }

  /** The value that is returned if {@code statements} are all that is left to run. */
  Expr result(List<IASTNode> statements) {
    for (int at = 0; at < statements.size(); at++) {
      List<IASTNode> rest = statements.subList(at + 1, statements.size());
      switch (statements.get(at)) {
        case IASTReturnStatement exit when exit.getReturnValue() != null -> {
          return Arithmetic.converted(inlining.valueOf(exit.getReturnValue()), type);
        }
        case IASTCompoundStatement block -> {
          return result(Stream.concat(Stream.of(block.getChildren()), rest.stream()).toList());
        }
        case IASTIfStatement choice when branches < MOST_BRANCHES -> {
          branches++;
          return Arithmetic.converted(
              Arithmetic.choice(
                  inlining.truthOf(choice.getConditionExpression()),
                  branch(choice.getThenClause(), rest),
                  branch(choice.getElseClause(), rest)),
              type);
        }
        case IASTNode simple -> inlining.run(simple);
      }
    }
    throw inlining.refusal();
  }

  private Expr branch(@Nullable IASTNode clause, List<IASTNode> rest) {
    return inlining.aside(
        () -> result(Stream.concat(Stream.ofNullable(clause), rest.stream()).toList()));
  }
}
