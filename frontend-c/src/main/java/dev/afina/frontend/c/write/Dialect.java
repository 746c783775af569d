package dev.afina.frontend.c.write;

import dev.afina.frontend.c.names.TypeNames;
import dev.afina.frontend.c.parse.CompilerInfo;
import dev.afina.frontend.c.parse.ParsedFile;
import dev.afina.frontend.c.parse.Syntax;
import dev.afina.ir.Node;
import dev.afina.ir.Type;
import java.util.Arrays;
import java.util.stream.Collectors;
import org.eclipse.cdt.core.dom.ast.IASTNode;
import org.eclipse.cdt.core.dom.ast.IASTSimpleDeclaration;

/**
 * How types, literals and declarations are spelled for the user's compiler.
 *
 * @param declaresInLoops whether a for loop may declare its counter
 * @param addressType an unsigned integer type that holds any address, and needs no new header
 */
record Dialect(int longBits, boolean declaresInLoops, String addressType, boolean isCxx) {

  /** The build guard of C++ asks for a long of 64 bits. */
  static final Dialect CXX = new Dialect(Long.SIZE, true, "unsigned long", true);

  /** The dialect where {@code nest} stands. */
  static Dialect of(ParsedFile file, IASTNode nest) {
    CompilerInfo compiler = file.compiler();
    IASTNode function = Syntax.functionOf(nest);
    boolean hasSizeType =
        Arrays.stream(file.tree().getDeclarations())
            .takeWhile(declaration -> !declaration.equals(function))
            .filter(declaration ->
                declaration instanceof IASTSimpleDeclaration
                    && !declaration.isPartOfTranslationUnitFile())
            .flatMap(declaration ->
                Arrays.stream(((IASTSimpleDeclaration) declaration).getDeclarators()))
            .anyMatch(declarator ->
                declarator.getName().toString().equals("size_t")
                    && declarator.getContainingFilename().contains("stddef"));
    boolean sizeHoldsAddress =
        hasSizeType && compiler.bitsOf("SIZE_T") == compiler.bitsOf("POINTER");
    return new Dialect(
        compiler.bitsOf("LONG"),
        compiler.isC99(),
        sizeHoldsAddress ? "size_t" : "__UINTPTR_TYPE__",
        false);
  }

  String nameOf(Type type) {
    return new TypeNames(longBits).of(type);
  }

  /** A declaration without its initializer. */
  String declarator(Node.Declare declare, String name, boolean isConstant) {
    return (isConstant ? "const " : "")
        + nameOf(declare.variable().type())
        + " "
        + name
        + declare.extents().stream()
            .map(extent -> "[" + extent + "]")
            .collect(Collectors.joining());
  }

  /** A constant of exactly this value and, after the promotions, this type. */
  String literal(long value, Type type) {
    String length = type.bits() <= Integer.SIZE ? "" : type.bits() == longBits ? "L" : "LL";
    if (!type.isInteger() && type.kind() != Type.Kind.BOOLEAN) {
      return value
          + (type.bits() == Float.SIZE ? ".0f" : type.bits() == Double.SIZE ? ".0" : ".0L");
    }
    String suffix = (type.isUnsigned() && type.bits() >= Integer.SIZE ? "U" : "") + length;
    boolean isLeast = value == (type.bits() <= Integer.SIZE ? Integer.MIN_VALUE : Long.MIN_VALUE);
    return isLeast ? "(" + (value + 1) + suffix + " - 1)" : value + suffix;
  }
}
