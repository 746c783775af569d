package dev.afina.frontend.c.parse;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.eclipse.cdt.core.dom.ast.ASTGenericVisitor;
import org.eclipse.cdt.core.dom.ast.IASTBinaryExpression;
import org.eclipse.cdt.core.dom.ast.IASTDeclarator;
import org.eclipse.cdt.core.dom.ast.IASTDoStatement;
import org.eclipse.cdt.core.dom.ast.IASTExpression;
import org.eclipse.cdt.core.dom.ast.IASTFileLocation;
import org.eclipse.cdt.core.dom.ast.IASTForStatement;
import org.eclipse.cdt.core.dom.ast.IASTFunctionCallExpression;
import org.eclipse.cdt.core.dom.ast.IASTFunctionDefinition;
import org.eclipse.cdt.core.dom.ast.IASTIdExpression;
import org.eclipse.cdt.core.dom.ast.IASTLiteralExpression;
import org.eclipse.cdt.core.dom.ast.IASTName;
import org.eclipse.cdt.core.dom.ast.IASTNode;
import org.eclipse.cdt.core.dom.ast.IASTSimpleDeclaration;
import org.eclipse.cdt.core.dom.ast.IASTTypeIdExpression;
import org.eclipse.cdt.core.dom.ast.IASTUnaryExpression;
import org.eclipse.cdt.core.dom.ast.IASTWhileStatement;
import org.eclipse.cdt.core.dom.ast.IBinding;
import org.eclipse.cdt.core.dom.ast.IFunction;
import org.eclipse.cdt.core.dom.ast.IProblemBinding;
import org.jspecify.annotations.Nullable;

/** Queries on CDT's syntax tree. */
public final class Syntax {
  private Syntax() {}

  /** The file offset of a node. A node from a macro's expansion spans the whole invocation. */
  public static int start(IASTNode node) {
    return node.getFileLocation().getNodeOffset();
  }

  public static int end(IASTNode node) {
    IASTFileLocation location = node.getFileLocation();
    return location.getNodeOffset() + location.getNodeLength();
  }

  /** The nodes of one kind in {@code root}, itself included, parents first. */
  public static <T> List<T> find(IASTNode root, Class<T> kind) {
    return findFirst(root, kind, Integer.MAX_VALUE);
  }

  /** As {@link #find}, but stops after {@code count} nodes. */
  public static <T> List<T> findFirst(IASTNode root, Class<T> kind, int count) {
    List<T> found = new ArrayList<>();
    root.accept(
        new ASTGenericVisitor(true) {
          @Override
          protected int genericVisit(IASTNode node) {
            if (kind.isInstance(node)) {
              found.add(kind.cast(node));
            }
            return found.size() < count ? PROCESS_CONTINUE : PROCESS_ABORT;
          }
        });
    return found;
  }

  /** The declarators of the declarations in {@code root}, without those of casts. */
  public static List<IASTDeclarator> declaratorsIn(IASTNode root) {
    return find(root, IASTSimpleDeclaration.class).stream()
        .flatMap(declaration -> Stream.of(declaration.getDeclarators()))
        .toList();
  }

  /** {@code node} and the nodes around it, innermost first. */
  public static Stream<IASTNode> outwards(IASTNode node) {
    return Stream.iterate(node, Objects::nonNull, IASTNode::getParent);
  }

  public static <T> Optional<T> enclosing(IASTNode node, Class<T> kind) {
    return outwards(node).filter(kind::isInstance).map(kind::cast).findFirst();
  }

  /** The function in which {@code node} stands. */
  public static IASTFunctionDefinition functionOf(IASTNode node) {
    return enclosing(node, IASTFunctionDefinition.class).orElseThrow();
  }

  public static boolean isWithin(IASTNode node, IASTNode outer) {
    return outwards(node).anyMatch(outer::equals);
  }

  public static boolean isUnary(IASTNode node, int operator) {
    return node instanceof IASTUnaryExpression unary && unary.getOperator() == operator;
  }

  public static boolean isBinary(IASTNode node, int operator) {
    return node instanceof IASTBinaryExpression binary && binary.getOperator() == operator;
  }

  public static boolean isParenthesized(IASTNode node) {
    return isUnary(node, IASTUnaryExpression.op_bracketedPrimary);
  }

  public static IASTExpression bare(IASTExpression expression) {
    return isParenthesized(expression)
        ? bare(((IASTUnaryExpression) expression).getOperand())
        : expression;
  }

  public static IASTExpression withParentheses(IASTExpression expression) {
    return isParenthesized(expression.getParent())
        ? withParentheses((IASTExpression) expression.getParent())
        : expression;
  }

  /** Whether {@code node} is a sizeof or an alignof, which does not evaluate its operand. */
  public static boolean isSizeof(IASTNode node) {
    return node instanceof IASTTypeIdExpression
        || isUnary(node, IASTUnaryExpression.op_sizeof)
        || isUnary(node, IASTUnaryExpression.op_alignOf);
  }

  /** The binding of {@code expression}, if it is just a name. */
  public static Optional<IBinding> named(@Nullable IASTExpression expression) {
    return expression != null && bare(expression) instanceof IASTIdExpression id
        ? Optional.ofNullable(id.getName().resolveBinding())
        : Optional.empty();
  }

  /** The function that {@code call} names; empty for a pointer or an unknown name. */
  public static Optional<IFunction> calleeOf(IASTFunctionCallExpression call) {
    return named(call.getFunctionNameExpression())
        .filter(callee -> callee instanceof IFunction && !(callee instanceof IProblemBinding))
        .map(IFunction.class::cast);
  }

  /** The operand that {@code node} assigns, if it is an assignment, an increment or a decrement. */
  public static Optional<IASTExpression> target(IASTNode node) {
    return switch (node) {
      case IASTBinaryExpression binary
          when binary.getOperator() >= IASTBinaryExpression.op_assign
              && binary.getOperator() <= IASTBinaryExpression.op_binaryOrAssign ->
          Optional.of(binary.getOperand1());
      case IASTUnaryExpression unary when change(unary) != 0 -> Optional.of(unary.getOperand());
      default -> Optional.empty();
    };
  }

  /** 1 for an increment, -1 for a decrement, and 0 for any other operator. */
  public static int change(IASTUnaryExpression unary) {
    return switch (unary.getOperator()) {
      case IASTUnaryExpression.op_prefixIncr, IASTUnaryExpression.op_postFixIncr -> 1;
      case IASTUnaryExpression.op_prefixDecr, IASTUnaryExpression.op_postFixDecr -> -1;
      default -> 0;
    };
  }

  /** The part of a declarator that holds its name. */
  public static IASTName nameOf(IASTDeclarator declarator) {
    IASTDeclarator nested = declarator.getNestedDeclarator();
    return nested == null ? declarator.getName() : nameOf(nested);
  }

  /** Whether {@code node} is {@code do ... while (0)}, as macros use to wrap statements. */
  public static boolean runsOnce(IASTNode node) {
    return node instanceof IASTDoStatement loop
        && loop.getCondition() instanceof IASTLiteralExpression literal
        && literal.toString().equals("0");
  }

  public static boolean isLoop(IASTNode node) {
    return node instanceof IASTForStatement
        || node instanceof IASTWhileStatement
        || (node instanceof IASTDoStatement && !runsOnce(node));
  }
}
