package dev.afina.frontend.c.names;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import org.eclipse.cdt.core.dom.ast.IArrayType;
import org.eclipse.cdt.core.dom.ast.IBasicType;
import org.eclipse.cdt.core.dom.ast.IEnumeration;
import org.eclipse.cdt.core.dom.ast.IPointerType;
import org.eclipse.cdt.core.dom.ast.IQualifierType;
import org.eclipse.cdt.core.dom.ast.ISemanticProblem;
import org.eclipse.cdt.core.dom.ast.IType;
import org.eclipse.cdt.core.dom.ast.ITypedef;

/** Queries on CDT's types. */
public final class CTypes {
  private CTypes() {}

  /** {@code type}, then what each typedef and qualifier on it stands for. */
  public static List<IType> layers(IType type) {
    List<IType> layers = new ArrayList<>(List.of(type));
    while (true) {
      switch (layers.getLast()) {
        case ITypedef typedef
            when typedef.getType() != null && !layers.contains(typedef.getType()) ->
            layers.add(typedef.getType());
        case IQualifierType qualified when qualified.getType() != null ->
            layers.add(qualified.getType());
        default -> {
          return layers;
        }
      }
    }
  }

  public static IType plain(IType type) {
    return layers(type).getLast();
  }

  public static boolean isPointer(IType type) {
    return plain(type) instanceof IPointerType;
  }

  public static boolean isVoidPointer(IType type) {
    return plain(type) instanceof IPointerType pointer
        && plain(pointer.getType()) instanceof IBasicType basic
        && basic.getKind() == IBasicType.Kind.eVoid;
  }

  /** Empty unless it is a constant. */
  public static OptionalLong lengthOf(IArrayType array) {
    return array.getSize() != null && array.getSize().numberValue() instanceof Long length
        ? OptionalLong.of(length)
        : OptionalLong.empty();
  }

  public static boolean isArray(IType type) {
    return plain(type) instanceof IArrayType;
  }

  public static boolean isNumber(IType type) {
    return plain(type) instanceof IEnumeration
        || (plain(type) instanceof IBasicType basic && basic.getKind() != IBasicType.Kind.eVoid);
  }

  /** What a subscript selects from a pointer or an array. */
  public static Optional<IType> element(IType type) {
    return switch (plain(type)) {
      case IPointerType pointer -> Optional.ofNullable(pointer.getType());
      case IArrayType array -> Optional.ofNullable(array.getType());
      default -> Optional.empty();
    };
  }

  public static boolean isVolatile(IType type) {
    return layers(type).stream()
        .anyMatch(layer ->
            (layer instanceof IQualifierType qualified && qualified.isVolatile())
                || (layer instanceof IPointerType pointer && pointer.isVolatile()));
  }

  /** Whether no object of this type, nor any element of it, can be assigned. */
  public static boolean isConstant(IType type) {
    return layers(type).stream()
        .anyMatch(layer ->
            (layer instanceof IQualifierType qualified && qualified.isConst())
                || (layer instanceof IPointerType pointer && pointer.isConst())
                || (layer instanceof IArrayType array && isConstant(array.getType())));
  }

  /** Whether the parser failed to resolve some part of {@code type}. */
  public static boolean isUnknown(IType type) {
    return plain(type) instanceof ISemanticProblem
        || plain(type) instanceof ITypedef
        || element(type).filter(CTypes::isUnknown).isPresent();
  }
}
