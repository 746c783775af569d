package dev.afina.frontend.c.memory;

import dev.afina.frontend.c.names.CTypes;
import dev.afina.frontend.c.names.FileFacts;
import dev.afina.frontend.c.parse.Syntax;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.eclipse.cdt.core.dom.ast.IASTBinaryExpression;
import org.eclipse.cdt.core.dom.ast.IASTCastExpression;
import org.eclipse.cdt.core.dom.ast.IASTDeclarator;
import org.eclipse.cdt.core.dom.ast.IASTEqualsInitializer;
import org.eclipse.cdt.core.dom.ast.IASTExpression;
import org.eclipse.cdt.core.dom.ast.IASTExpressionStatement;
import org.eclipse.cdt.core.dom.ast.IASTFunctionCallExpression;
import org.eclipse.cdt.core.dom.ast.IASTNode;
import org.eclipse.cdt.core.dom.ast.IBasicType;
import org.eclipse.cdt.core.dom.ast.IParameter;
import org.eclipse.cdt.core.dom.ast.IPointerType;
import org.eclipse.cdt.core.dom.ast.IVariable;
import org.jspecify.annotations.Nullable;

/** Alias analysis: decides whether two places may share storage. When in doubt, they may. */
public record AliasAnalysis(FileFacts facts) {

  public boolean mayOverlap(Place one, Place other) {
    Optional<Place> pointer = lastPointer(one);
    Optional<Place> otherPointer = lastPointer(other);
    if (pointer.isEmpty() && otherPointer.isEmpty()) {
      return one.base().equals(other.base()) && !selectDifferentFields(one, other);
    }
    if (isSameFixedPointer(pointer, otherPointer)) {
      return !selectDifferentFields(one, other);
    }
    if (isVoidCast(pointer) && isVoidCast(otherPointer) && one.base().equals(other.base())) {
      return true;
    }
    // Compare the types first, since the other checks search the whole function.
    return !(facts.file().compiler().hasStrictAliasing() && differInType(one, other))
        && !isUnreachable(one, otherPointer)
        && !isUnreachable(other, pointer);
  }

  private static Optional<Place> lastPointer(Place place) {
    return place.pointers().reversed().stream().findFirst();
  }

  private static boolean isVoidCast(Optional<Place> pointer) {
    return pointer.filter(Place.VoidCast.class::isInstance).isPresent();
  }

  private static boolean isSameFixedPointer(Optional<Place> one, Optional<Place> other) {
    return one.isPresent()
        && other.isPresent()
        && one.get().subscripts().isEmpty()
        && one.get().base().equals(other.get().base())
        && one.get().outline().equals(other.get().outline());
  }

  /** Whether two paths into objects of one type select different fields of the same structure. */
  private static boolean selectDifferentFields(Place one, Place other) {
    List<Place.Member> members = one.members();
    List<Place.Member> otherMembers = other.members();
    for (int index = 0; index < Math.min(members.size(), otherMembers.size()); index++) {
      if (!members.get(index).field().equals(otherMembers.get(index).field())) {
        return areSiblings(members.get(index), otherMembers.get(index));
      }
    }
    return false;
  }

  private static boolean areSiblings(Place.Member one, Place.Member other) {
    return !one.isInUnion()
        && !one.field().equals(other.field())
        && one.field().getCompositeTypeOwner().equals(other.field().getCompositeTypeOwner())
        && !isInAnonymousUnion(one);
  }

  /** A field of an anonymous member is written as if it belonged to the enclosing type. */
  private static boolean isInAnonymousUnion(Place.Member member) {
    return !member.field().getCompositeTypeOwner().equals(CTypes.plain(member.whole().type()));
  }

  /** Whether {@code place} is out of reach of the other pointer or, if none, of a plain name. */
  private boolean isUnreachable(Place place, Optional<Place> otherPointer) {
    Optional<Place> pointer = lastPointer(place);
    if (pointer.isEmpty()) {
      return !facts.escapes().isAddressable(place.base())
          || (place.prefixes().getFirst() instanceof Place.Named named
              && CTypes.isConstant(named.type()));
    }
    if (!isExclusive(pointer.get())) {
      return false;
    }
    return otherPointer.isEmpty()
        || !facts.escapes().isCopied(place.base())
        || isExclusive(otherPointer.get())
        || (otherPointer.get() instanceof Place.Named(IParameter parameter) && isFixed(parameter));
  }

  /** Whether only {@code pointer}, and copies of it, point to its memory. */
  private boolean isExclusive(Place pointer) {
    return pointer instanceof Place.Named(IVariable variable)
        && ((isRestrict(variable) && isFixed(variable)) || isFresh(variable));
  }

  private static boolean isRestrict(IVariable variable) {
    return CTypes.plain(variable.getType()) instanceof IPointerType pointer && pointer.isRestrict();
  }

  private boolean isFixed(IVariable variable) {
    return facts.escapes().isPlainLocal(variable)
        && facts.escapes().assignmentsTo(variable).isEmpty();
  }

  /** Whether every value that {@code variable} is given comes straight from the allocator. */
  private boolean isFresh(IVariable variable) {
    return !(variable instanceof IParameter)
        && facts.escapes().isPlainLocal(variable)
        && facts.escapes().assignmentsTo(variable).stream()
            .allMatch(assignment ->
                Syntax.isBinary(assignment, IASTBinaryExpression.op_assign)
                    && assignment.getParent() instanceof IASTExpressionStatement
                    && isAllocation(((IASTBinaryExpression) assignment).getOperand2()))
        && facts.declarations().of(variable).stream()
            .flatMap(name ->
                Syntax.outwards(name.getParent()).takeWhile(IASTDeclarator.class::isInstance))
            .map(declarator -> ((IASTDeclarator) declarator).getInitializer())
            .allMatch(initializer ->
                initializer == null
                    || (initializer instanceof IASTEqualsInitializer equals
                        && isAllocation(equals.getInitializerClause())));
  }

  /** Whether {@code value} comes straight from the allocator. */
  public boolean isAllocation(@Nullable IASTNode value) {
    return switch (value instanceof IASTExpression expression ? Syntax.bare(expression) : value) {
      case IASTCastExpression cast -> isAllocation(cast.getOperand());
      case IASTFunctionCallExpression call ->
          Syntax.calleeOf(call).filter(facts.functions()::allocates).isPresent();
      case null, default -> false;
    };
  }

  private static boolean differInType(Place one, Place other) {
    if (Stream.of(one, other)
        .flatMap(place -> place.members().stream())
        .anyMatch(member -> member.isInUnion() || isInAnonymousUnion(member))) {
      return false;
    }
    if (one.members().stream()
        .anyMatch(member ->
            other.members().stream().anyMatch(otherMember -> areSiblings(member, otherMember)))) {
      return true;
    }
    Family family = Family.of(one);
    Family otherFamily = Family.of(other);
    return family != otherFamily && family != Family.BYTES && otherFamily != Family.BYTES;
  }

  /** Classes of types for strict aliasing. Types of one class are assumed to alias. */
  private enum Family {
    BYTES,
    SHORT,
    INT,
    LONG,
    FLOAT,
    DOUBLE,
    POINTER;

    static Family of(Place place) {
      if (place.isPointer()) {
        return POINTER;
      }
      if (!(CTypes.plain(place.type()) instanceof IBasicType basic)) {
        return BYTES;
      }
      return switch (basic.getKind()) {
        case eFloat -> FLOAT;
        case eDouble -> DOUBLE;
        case eInt, eUnspecified ->
            basic.isShort() ? SHORT : basic.isLong() || basic.isLongLong() ? LONG : INT;
        default -> BYTES;
      };
    }
  }
}
