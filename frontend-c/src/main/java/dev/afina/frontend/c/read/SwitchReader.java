package dev.afina.frontend.c.read;

import dev.afina.ir.Expr;
import dev.afina.ir.MissedReason;
import dev.afina.ir.Node;
import dev.afina.ir.Operator;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.eclipse.cdt.core.dom.ast.IASTBreakStatement;
import org.eclipse.cdt.core.dom.ast.IASTCaseStatement;
import org.eclipse.cdt.core.dom.ast.IASTCompoundStatement;
import org.eclipse.cdt.core.dom.ast.IASTContinueStatement;
import org.eclipse.cdt.core.dom.ast.IASTDeclarationStatement;
import org.eclipse.cdt.core.dom.ast.IASTDefaultStatement;
import org.eclipse.cdt.core.dom.ast.IASTStatement;
import org.eclipse.cdt.core.dom.ast.IASTSwitchStatement;

/** Reads a switch whose labels all stand in its own block as a chain of conditions. */
record SwitchReader(NestScope scope, StatementReader reader) {
  private static final int MOST_LABELS = 32;

  List<Node> read(IASTSwitchStatement choice) {
    if (!(choice.getBody() instanceof IASTCompoundStatement block)
        || Arrays.stream(block.getStatements()).anyMatch(IASTDeclarationStatement.class::isInstance)
        || Arrays.stream(block.getStatements()).filter(SwitchReader::isLabel).count()
            > MOST_LABELS) {
      throw scope.refuse(MissedReason.SWITCH, choice);
    }
    List<IASTStatement> statements = List.of(block.getStatements());
    Expr selector = reader.expressions().read(choice.getControllerExpression());
    // No two cases have the same value, so the default can come last wherever it stands.
    List<Node> chain =
        IntStream.range(0, statements.size())
            .filter(at -> statements.get(at) instanceof IASTDefaultStatement)
            .mapToObj(at -> from(at, statements))
            .findFirst()
            .orElse(List.of());
    for (int at = statements.size() - 1; at >= 0; at--) {
      if (statements.get(at) instanceof IASTCaseStatement label) {
        Expr test = matches(selector, label);
        for (; at > 0 && statements.get(at - 1) instanceof IASTCaseStatement earlier; at--) {
          test = Arithmetic.binary(Operator.OR, matches(selector, earlier), test);
        }
        chain =
            List.of(
                new Node.If(test, from(at, statements), chain, scope.origin(statements.get(at))));
      }
    }
    return chain;
  }

  private static boolean isLabel(IASTStatement statement) {
    return statement instanceof IASTCaseStatement || statement instanceof IASTDefaultStatement;
  }

  private Expr matches(Expr selector, IASTCaseStatement label) {
    Expr value = reader.expressions().read(label.getExpression());
    // A switch would cut the value to the selector's width.
    if (value.type().bits() > Arithmetic.promoted(selector.type()).bits()) {
      throw scope.refuse(MissedReason.SWITCH, label);
    }
    return Arithmetic.binary(Operator.EQUAL, selector, value);
  }

  /** What runs from the label at {@code first} on, up to a break. */
  private List<Node> from(int first, List<IASTStatement> statements) {
    List<Node> nodes = new ArrayList<>();
    for (IASTStatement statement : statements.subList(first, statements.size())) {
      List<IASTStatement> own =
          statement instanceof IASTCompoundStatement block
              ? List.of(block.getStatements())
              : isLabel(statement) ? List.of() : List.of(statement);
      boolean breaks = !own.isEmpty() && own.getLast() instanceof IASTBreakStatement;
      nodes.addAll(reader.block(breaks ? own.subList(0, own.size() - 1) : own));
      if (breaks || (!own.isEmpty() && own.getLast() instanceof IASTContinueStatement)) {
        break;
      }
    }
    return nodes;
  }
}
