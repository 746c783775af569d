package dev.afina.ir;

/**
 * The type of a scalar value.
 *
 * @param spelling how the user declares it, such as {@code real(wp)} or {@code DATA_TYPE}; it must
 *     be valid at the nest. Empty for the language's own name for this kind and width.
 */
public record Type(Kind kind, int bits, String spelling) {
  public static final Type INT = new Type(Kind.SIGNED, 32, "");
  public static final Type LONG = new Type(Kind.SIGNED, 64, "");
  public static final Type DOUBLE = new Type(Kind.REAL, 64, "");
  public static final Type BOOLEAN = new Type(Kind.BOOLEAN, 32, "");

  /** The family of a type. */
  public enum Kind {
    SIGNED,
    UNSIGNED,
    REAL,
    COMPLEX,
    BOOLEAN
  }

  public boolean isInteger() {
    return kind == Kind.SIGNED || kind == Kind.UNSIGNED;
  }

  /** Whether the result of a sum depends on the order of its terms. */
  public boolean rounds() {
    return kind == Kind.REAL || kind == Kind.COMPLEX;
  }

  public boolean isUnsigned() {
    return kind == Kind.UNSIGNED;
  }

  /** Whether both hold the same values, however they are spelled. */
  public boolean sameValuesAs(Type other) {
    return kind == other.kind && bits == other.bits;
  }
}
