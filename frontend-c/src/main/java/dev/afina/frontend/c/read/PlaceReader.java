package dev.afina.frontend.c.read;

import dev.afina.frontend.c.memory.Place;
import dev.afina.frontend.c.names.CTypes;
import dev.afina.frontend.c.parse.Syntax;
import dev.afina.ir.Expr;
import dev.afina.ir.MissedReason;
import dev.afina.ir.Refusal;
import dev.afina.ir.Type;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.eclipse.cdt.core.dom.ast.IASTArraySubscriptExpression;
import org.eclipse.cdt.core.dom.ast.IASTBinaryExpression;
import org.eclipse.cdt.core.dom.ast.IASTCastExpression;
import org.eclipse.cdt.core.dom.ast.IASTExpression;
import org.eclipse.cdt.core.dom.ast.IASTFieldReference;
import org.eclipse.cdt.core.dom.ast.IASTFunctionCallExpression;
import org.eclipse.cdt.core.dom.ast.IASTIdExpression;
import org.eclipse.cdt.core.dom.ast.IASTNode;
import org.eclipse.cdt.core.dom.ast.IASTUnaryExpression;
import org.eclipse.cdt.core.dom.ast.IBinding;
import org.eclipse.cdt.core.dom.ast.ICompositeType;
import org.eclipse.cdt.core.dom.ast.IField;
import org.eclipse.cdt.core.dom.ast.IProblemBinding;
import org.eclipse.cdt.core.dom.ast.IType;
import org.eclipse.cdt.core.dom.ast.IVariable;

/**
 * Reads access paths: subscripts, fields and pointer arithmetic.
 *
 * @param localPointers the one value of each pointer that the nest declares. In a callee, also the
 *     address of each structure that it has a copy of.
 * @param operand reads the subscripts
 */
record PlaceReader(
    NestScope scope,
    Map<IVariable, Address> localPointers,
    Function<IASTExpression, Expr> operand) {
  private static final Expr ZERO = new Expr.IntegerLiteral(0, Type.INT);

  Place place(IASTExpression written) {
    IASTExpression node = Syntax.bare(written);
    return switch (node) {
      case IASTIdExpression id -> named(id);
      case IASTArraySubscriptExpression element
          when element.getArgument() instanceof IASTExpression subscript ->
          target(moved(address(element.getArrayExpression()), integer(subscript), node), node);
      case IASTFieldReference member ->
          member(
              member.isPointerDereference()
                  ? target(address(member.getFieldOwner()), node)
                  : place(member.getFieldOwner()),
              member);
      case IASTUnaryExpression unary when unary.getOperator() == IASTUnaryExpression.op_star ->
          firstElementIfRow(target(address(unary.getOperand()), node));
      case IASTFunctionCallExpression call ->
          throw scope.refuse(MissedReason.IMPURE_CALL, call.getFunctionNameExpression());
      default -> throw unreadable(node);
    };
  }

  Address address(IASTExpression written) {
    IASTExpression node = Syntax.bare(written);
    Optional<Address> known =
        Syntax.named(node)
            .filter(IVariable.class::isInstance)
            .map(IVariable.class::cast)
            .map(localPointers::get);
    if (known.isPresent()) {
      return known.get();
    }
    return switch (node) {
      case IASTUnaryExpression unary when unary.getOperator() == IASTUnaryExpression.op_amper ->
          switch (place(unary.getOperand())) {
            case Place.Element element ->
                new Address.Into(element.whole(), Optional.of(element.subscript()));
            case Place other -> new Address.Of(other);
          };
      case IASTBinaryExpression sum when sum.getOperator() == IASTBinaryExpression.op_plus ->
          CTypes.isNumber(sum.getOperand1().getExpressionType())
              ? moved(address(sum.getOperand2()), integer(sum.getOperand1()), node)
              : moved(address(sum.getOperand1()), integer(sum.getOperand2()), node);
      case IASTBinaryExpression difference
          when difference.getOperator() == IASTBinaryExpression.op_minus ->
          moved(
              address(difference.getOperand1()),
              Arithmetic.opposite(integer(difference.getOperand2())),
              node);
      case IASTCastExpression cast -> new Address.Into(voidCast(cast), Optional.empty());
      default -> new Address.Into(place(node), Optional.empty());
    };
  }

  /** Only a {@code void *} may be cast. Any other cast would give one object two types. */
  private Place voidCast(IASTCastExpression cast) {
    IType pointer = cast.getExpressionType();
    if (!(Syntax.bare(cast.getOperand()) instanceof IASTIdExpression id)
        || !(named(id) instanceof Place.Named(IVariable variable))
        || !CTypes.isVoidPointer(variable.getType())
        || CTypes.isVolatile(variable.getType())
        || scope.changes(variable)) {
      throw unreadable(cast);
    }
    return CTypes.element(pointer)
        .flatMap(element -> scope.types().of(element, cast.getTypeId().getDeclSpecifier()))
        .map(element -> new Place.VoidCast(variable, pointer, scope.types().nameOf(element)))
        .orElseThrow(() -> unreadable(cast));
  }

  /** What {@code address}, which is written as {@code node}, points to. */
  Place target(Address address, IASTNode node) {
    return switch (address) {
      case Address.Of(Place place) -> place;
      case Address.Into(Place row, Optional<Expr> offset) -> {
        if (CTypes.isUnknown(row.type())) {
          throw scope.file().unknown(node, row.lastName().getName());
        }
        IType type = CTypes.element(row.type()).orElseThrow(() -> unreadable(node));
        yield offset.isPresent()
            ? new Place.Element(row, offset.get(), type)
            : new Place.Pointee(row, type);
      }
    };
  }

  /** Reads {@code *a[i]} as {@code a[i][0]}, so that it is the same variable as {@code a[i][j]}. */
  private static Place firstElementIfRow(Place place) {
    return place instanceof Place.Pointee(Place row, IType type)
            && !(row.isPointer() && row.subscripts().isEmpty())
        ? new Place.Element(row, ZERO, type)
        : place;
  }

  private Address moved(Address address, Expr distance, IASTNode node) {
    if (address instanceof Address.Into into) {
      return into.movedBy(distance);
    }
    throw unreadable(node);
  }

  private Place named(IASTIdExpression id) {
    return switch (id.getName().resolveBinding()) {
      case IProblemBinding _ -> throw scope.file().unknown(id, id.getName().toString());
      case IVariable copy
          when CTypes.plain(copy.getType()) instanceof ICompositeType
              && localPointers.get(copy) instanceof Address.Of(Place structure) ->
          structure;
      case IVariable variable when !localPointers.containsKey(variable) -> {
        if (scope.declarations().of(variable).isEmpty()) {
          throw scope.file().unknown(id, variable.getName());
        }
        yield new Place.Named(variable);
      }
      case null, default -> throw scope.refuse(MissedReason.UNSUPPORTED_TYPE, id);
    };
  }

  private Place member(Place whole, IASTFieldReference member) {
    IBinding binding = member.getFieldName().resolveBinding();
    if (binding instanceof IField field && !(binding instanceof IProblemBinding)) {
      return new Place.Member(whole, field);
    }
    throw scope.file().unknown(member, member.getFieldName().toString());
  }

  private Expr integer(IASTExpression node) {
    Expr value = operand.apply(node);
    if (!Arithmetic.promoted(value.type()).isInteger()) {
      throw unreadable(node);
    }
    return value;
  }

  private Refusal unreadable(IASTNode node) {
    return scope.refuse(
        Syntax.target(node).isPresent() ? MissedReason.SIDE_EFFECT : MissedReason.UNSUPPORTED,
        node);
  }
}
