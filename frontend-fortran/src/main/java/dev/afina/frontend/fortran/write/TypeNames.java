package dev.afina.frontend.fortran.write;

import dev.afina.frontend.fortran.parse.Names;
import dev.afina.ir.Type;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Writes types and their kinds. */
public final class TypeNames {
  private static final Pattern KIND = Pattern.compile("(?i)[a-z]+\\((?:kind=)?(.*)\\)");

  private final Style style;

  TypeNames(Style style) {
    this.style = style;
  }

  String declaration(Type type) {
    if (!type.spelling().isEmpty()) {
      return type.spelling().contains("(") ? type.spelling() : style.cased(type.spelling());
    }
    return style.cased(family(type)) + (isDefault(type) ? "" : "(" + kind(type) + ")");
  }

  /** The keyword that declares {@code type}. */
  public static String family(Type type) {
    return switch (type.kind()) {
      case SIGNED, UNSIGNED -> "integer";
      case REAL -> "real";
      case COMPLEX -> "complex";
      case BOOLEAN -> "logical";
    };
  }

  /** Whether this is the integer or logical type that a constant without a kind has. */
  boolean isDefault(Type type) {
    return (type.isInteger() || type.kind() == Type.Kind.BOOLEAN)
        && type.bits() == Byte.SIZE * style.integerKind();
  }

  /** The user's expression for the kind where the spelling has one, else its number. */
  String kind(Type type) {
    Matcher spelled = KIND.matcher(type.spelling());
    if (spelled.matches()) {
      return spelled.group(1);
    }
    // Compiler options can change the kinds of these types.
    return switch (Names.key(type.spelling())) {
      case "real", "complex" -> style.cased("kind(1.0)");
      case "double precision", "double complex" -> style.cased("kind(1d0)");
      default -> kindNumber(type);
    };
  }

  /** The suffix that gives an integer constant the kind of {@code type}. */
  String suffix(Type type) {
    return isDefault(type) ? "" : "_" + kindNumber(type);
  }

  private static String kindNumber(Type type) {
    return Integer.toString(
        type.bits() / (type.kind() == Type.Kind.COMPLEX ? 2 * Byte.SIZE : Byte.SIZE));
  }
}
