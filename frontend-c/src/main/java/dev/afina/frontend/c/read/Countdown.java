package dev.afina.frontend.c.read;

import dev.afina.frontend.c.parse.Syntax;
import java.util.Optional;
import org.eclipse.cdt.core.dom.ast.IASTBinaryExpression;
import org.eclipse.cdt.core.dom.ast.IASTExpression;
import org.eclipse.cdt.core.dom.ast.IASTForStatement;
import org.eclipse.cdt.core.dom.ast.IASTLiteralExpression;
import org.eclipse.cdt.core.dom.ast.IASTUnaryExpression;
import org.eclipse.cdt.core.dom.ast.IBinding;

/**
 * A loop that decrements in its test: {@code i-- > limit}, {@code i > 0 && i--} or {@code i--}.
 *
 * @param limit empty if the test is only that the index is not zero
 */
record Countdown(IBinding index, Optional<IASTExpression> limit) {
  static Optional<Countdown> of(IASTForStatement loop) {
    if (loop.getIterationExpression() != null || loop.getConditionExpression() == null) {
      return Optional.empty();
    }
    IASTExpression test = Syntax.bare(loop.getConditionExpression());
    if (!(test instanceof IASTBinaryExpression binary)) {
      return of(test, Optional.empty());
    }
    IASTExpression left = Syntax.bare(binary.getOperand1());
    IASTExpression right = binary.getOperand2();
    return switch (binary.getOperator()) {
      case IASTBinaryExpression.op_greaterThan -> of(left, Optional.of(right));
      case IASTBinaryExpression.op_notequals ->
          of(left, Optional.empty()).filter(_ -> isZero(right));
      case IASTBinaryExpression.op_logicalAnd -> whilePositive(left, Syntax.bare(right));
      default -> Optional.empty();
    };
  }

  private static Optional<Countdown> whilePositive(IASTExpression test, IASTExpression step) {
    return test instanceof IASTBinaryExpression sign
            && sign.getOperator() == IASTBinaryExpression.op_greaterThan
            && isZero(sign.getOperand2())
        ? of(step, Optional.of(sign.getOperand2()))
            .filter(both -> Syntax.named(sign.getOperand1()).equals(Optional.of(both.index())))
        : Optional.empty();
  }

  private static Optional<Countdown> of(IASTExpression step, Optional<IASTExpression> limit) {
    return Optional.of(step)
        .filter(_ -> Syntax.isUnary(step, IASTUnaryExpression.op_postFixDecr))
        .flatMap(Syntax::target)
        .flatMap(Syntax::named)
        .map(index -> new Countdown(index, limit));
  }

  /** Only a literal 0 counts, since another build may give a macro another value. */
  private static boolean isZero(IASTExpression node) {
    return node instanceof IASTLiteralExpression && node.getRawSignature().equals("0");
  }
}
