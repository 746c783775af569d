package dev.afina.frontend.c.memory;

import dev.afina.frontend.c.names.CTypes;
import dev.afina.ir.Expr;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.eclipse.cdt.core.dom.ast.ICompositeType;
import org.eclipse.cdt.core.dom.ast.IField;
import org.eclipse.cdt.core.dom.ast.IParameter;
import org.eclipse.cdt.core.dom.ast.IType;
import org.eclipse.cdt.core.dom.ast.IVariable;

/** An access path from a declared name to some storage, such as {@code p->cells[i].mass}. */
public sealed interface Place {
  IType type();

  /** A variable itself. */
  record Named(IVariable variable) implements Place {
    @Override
    public IType type() {
      return variable.getType();
    }
  }

  /**
   * A {@code void *} variable, cast to a pointer to numbers.
   *
   * @param element the name of their type
   */
  record VoidCast(IVariable variable, IType type, String element) implements Place {}

  /** A subscript, a dereference or a field access on another place. */
  sealed interface Part extends Place {
    Place whole();
  }

  /** {@code whole[subscript]}. */
  record Element(Place whole, Expr subscript, IType type) implements Part {}

  /** {@code *whole}. */
  record Pointee(Place whole, IType type) implements Part {}

  /** {@code whole.field}. */
  record Member(Place whole, IField field) implements Part {
    @Override
    public IType type() {
      return field.getType();
    }

    boolean isInUnion() {
      return field.getCompositeTypeOwner().getKey() == ICompositeType.k_union;
    }
  }

  /** The prefixes of this path, from the bare name to the whole path. */
  default List<Place> prefixes() {
    List<Place> prefixes =
        this instanceof Part part ? new ArrayList<>(part.whole().prefixes()) : new ArrayList<>();
    prefixes.add(this);
    return prefixes;
  }

  default IVariable base() {
    return prefixes().getFirst().lastName();
  }

  /** Whether this place holds a pointer. A parameter does, even if it is declared as an array. */
  default boolean isPointer() {
    return CTypes.isPointer(type())
        || (this instanceof Named(IParameter _) && CTypes.isArray(type()));
  }

  /** The pointers that this path dereferences. */
  default List<Place> pointers() {
    return this instanceof Part part
        ? part.whole().prefixes().stream().filter(Place::isPointer).toList()
        : List.of();
  }

  /** The fields that are selected after the last pointer. */
  default List<Member> members() {
    if (!(this instanceof Part part) || part.whole().isPointer()) {
      return List.of();
    }
    Stream<Member> own = this instanceof Member member ? Stream.of(member) : Stream.empty();
    return Stream.concat(part.whole().members().stream(), own).toList();
  }

  default List<Expr> subscripts() {
    return prefixes().stream()
        .flatMap(place ->
            place instanceof Element element ? Stream.of(element.subscript()) : Stream.empty())
        .toList();
  }

  /** The last field of this path, or else its variable. */
  default IVariable lastName() {
    return switch (this) {
      case Named named -> named.variable();
      case VoidCast voidCast -> voidCast.variable();
      case Member member -> member.field();
      case Part part -> part.whole().lastName();
    };
  }

  /** The C text, with empty brackets for the subscripts. */
  default String outline() {
    return switch (this) {
      case Named named -> named.variable().getName();
      case VoidCast voidCast ->
          "((%s *)%s)".formatted(voidCast.element(), voidCast.variable().getName());
      case Pointee pointee -> "*" + pointee.whole().outline();
      case Element element -> operand(element.whole()) + "[]";
      case Member(Pointee pointee, IField field) ->
          operand(pointee.whole()) + "->" + field.getName();
      case Member member -> member.whole().outline() + "." + member.field().getName();
    };
  }

  private static String operand(Place place) {
    return place instanceof Pointee ? "(" + place.outline() + ")" : place.outline();
  }
}
