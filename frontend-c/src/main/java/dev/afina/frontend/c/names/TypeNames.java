package dev.afina.frontend.c.names;

import dev.afina.ir.Type;

/** Spells number types in C, for a compiler whose {@code long} has {@code longBits}. */
public record TypeNames(int longBits) {
  /** The user's name for {@code type}, or else the language's. */
  public String of(Type type) {
    if (!type.spelling().isEmpty()) {
      return type.spelling();
    }
    return switch (type.kind()) {
      case BOOLEAN -> type.bits() == Byte.SIZE ? "_Bool" : "int";
      case SIGNED -> (type.bits() == Byte.SIZE ? "signed " : "") + integer(type.bits());
      case UNSIGNED -> "unsigned " + integer(type.bits());
      case REAL -> real(type.bits());
      case COMPLEX -> real(type.bits() / 2) + " _Complex";
    };
  }

  private static String real(int bits) {
    return bits == Float.SIZE ? "float" : bits == Double.SIZE ? "double" : "long double";
  }

  private String integer(int bits) {
    return switch (bits) {
      case Byte.SIZE -> "char";
      case Short.SIZE -> "short";
      case Integer.SIZE -> "int";
      case Long.SIZE -> longBits == Long.SIZE ? "long" : "long long";
      default -> "__int128";
    };
  }
}
