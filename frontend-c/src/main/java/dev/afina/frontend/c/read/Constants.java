package dev.afina.frontend.c.read;

import dev.afina.frontend.c.macro.Expansion;
import dev.afina.frontend.c.macro.Span;
import dev.afina.frontend.c.parse.Syntax;
import dev.afina.ir.Expr;
import dev.afina.ir.Operator;
import dev.afina.ir.Type;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import org.eclipse.cdt.core.dom.ast.IASTBinaryExpression;
import org.eclipse.cdt.core.dom.ast.IASTCastExpression;
import org.eclipse.cdt.core.dom.ast.IASTConditionalExpression;
import org.eclipse.cdt.core.dom.ast.IASTExpression;
import org.eclipse.cdt.core.dom.ast.IASTIdExpression;
import org.eclipse.cdt.core.dom.ast.IASTLiteralExpression;
import org.eclipse.cdt.core.dom.ast.IASTTypeIdExpression;
import org.eclipse.cdt.core.dom.ast.IASTUnaryExpression;
import org.eclipse.cdt.core.dom.ast.IBinding;
import org.eclipse.cdt.core.dom.ast.IEnumerator;
import org.eclipse.cdt.core.dom.ast.IVariable;
import org.eclipse.cdt.core.dom.ast.gnu.IGNUASTCompoundStatementExpression;
import org.eclipse.cdt.internal.core.dom.parser.ValueFactory;

/** Keeps named constants as names, since another build may give them other values. */
record Constants(NestScope scope, Variables variables) {

  /** The constant that {@code node} is, if it is a macro, an enumerator or a size. */
  Optional<Expr> read(IASTExpression node) {
    Expansion expansion = scope.expansion();
    Span span = expansion.spanOf(node);
    Optional<String> macro = expansion.objectLikeMacro(span);
    if (macro.isPresent() && isFixed(node)) {
      String spelling = bindsTightly(node) ? macro.get() : "(" + macro.get() + ")";
      return typeOf(node)
          .map(type ->
              type.isInteger()
                  ? variables.constant(
                      macro.get(), asInteger(macro.get(), spelling, type), type, valueOf(node))
                  : new Expr.Literal(spelling, type));
    }
    if (node instanceof IASTIdExpression id
        && id.getName().resolveBinding() instanceof IEnumerator name
        && isFixed(node)) {
      return typeOf(node)
          .map(type -> variables.constant(name.getName(), name.getName(), type, valueOf(node)));
    }
    if (Syntax.isSizeof(node) && isFixed(node)) {
      return expansion
          .piecesOf(span, _ -> true)
          .map(pieces -> expansion.spelling(Expansion.textOf(pieces), List.of()).getFirst())
          .or(() -> Optional.of(expansion.expandedText(span)).filter(_ -> isOfOneTypeName(node)))
          .map(text -> variables.constant("size", text, scope.types().size(), valueOf(node)));
    }
    return Optional.empty();
  }

  /**
   * Casts the macro to an integer. A build that makes it floating-point runs the original loop, but
   * must still compile the new code.
   */
  private String asInteger(String macro, String written, Type type) {
    // Under -DN=1<<10 the author's `i < N` is right, and a new `N - 1` would not be.
    String spelling = scope.facts().numbers().isOverridable(macro) ? "(" + macro + ")" : written;
    return scope.facts().numbers().mayBeReal(macro)
        ? "(" + scope.types().nameOf(type) + ")" + spelling
        : spelling;
  }

  /** Whether a sizeof names only a type, so that printing its expansion fixes no constant. */
  private boolean isOfOneTypeName(IASTExpression sizeof) {
    return Syntax.find(sizeof, IASTExpression.class).size() == 1;
  }

  private static boolean bindsTightly(IASTExpression node) {
    return node instanceof IASTLiteralExpression
        || node instanceof IASTIdExpression
        || node instanceof IASTTypeIdExpression
        || Syntax.isParenthesized(node);
  }

  private boolean isFixed(IASTExpression node) {
    return Syntax.find(node, IASTExpression.class).stream()
        .allMatch(part ->
            !(part instanceof IASTIdExpression id)
                ? Syntax.target(part).isEmpty()
                    && !(part instanceof IGNUASTCompoundStatementExpression)
                : isFixed(id, node));
  }

  private boolean isFixed(IASTIdExpression id, IASTExpression whole) {
    IBinding binding = id.getName().resolveBinding();
    boolean isInSizeof =
        Syntax.outwards(id)
            .filter(outer -> Syntax.isWithin(outer, whole))
            .anyMatch(Syntax::isSizeof);
    return binding instanceof IEnumerator
        ? !scope.declares(binding)
        : isInSizeof && binding instanceof IVariable && !scope.changes(binding);
  }

  /** CDT's own types for literals and sizes ignore the user's compiler, so this computes them. */
  private Optional<Type> typeOf(IASTExpression written) {
    IASTExpression node = Syntax.bare(written);
    return switch (node) {
      case IASTExpression _ when Syntax.isSizeof(node) -> Optional.of(scope.types().size());
      case IASTLiteralExpression _ ->
          Literals.read(node.toString(), scope.file().compiler().bitsOf("LONG")).map(Expr::type);
      case IASTIdExpression _ ->
          Optional.of(Type.INT)
              .filter(_ -> valueOf(node).stream().allMatch(value -> value == (int) value));
      case IASTCastExpression cast ->
          scope.types().of(cast.getExpressionType(), cast.getTypeId().getDeclSpecifier());
      case IASTUnaryExpression unary when unary.getOperator() == IASTUnaryExpression.op_not ->
          Optional.of(Type.INT);
      case IASTUnaryExpression unary -> typeOf(unary.getOperand()).map(Arithmetic::promoted);
      case IASTBinaryExpression binary ->
          Arithmetic.operatorOf(binary)
              .flatMap(
                  operator -> resultType(operator, binary.getOperand1(), binary.getOperand2()));
      case IASTConditionalExpression choice when choice.getPositiveResultExpression() != null ->
          resultType(
              Operator.ADD,
              choice.getPositiveResultExpression(),
              choice.getNegativeResultExpression());
      default -> Optional.empty();
    };
  }

  private Optional<Type> resultType(Operator operator, IASTExpression left, IASTExpression right) {
    return typeOf(left)
        .flatMap(leftType ->
            typeOf(right).map(rightType -> Arithmetic.resultOf(operator, leftType, rightType)))
        .map(Arithmetic::promoted);
  }

  private static OptionalLong valueOf(IASTExpression node) {
    Number value = ValueFactory.create(node).numberValue();
    return value instanceof Long whole ? OptionalLong.of(whole) : OptionalLong.empty();
  }
}
