package dev.afina.frontend.c.read;

import dev.afina.ir.Expr;
import dev.afina.ir.Type;
import java.math.BigInteger;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Reads numbers and characters, with the types that C gives them. */
final class Literals {
  private static final Pattern INTEGER =
      Pattern.compile("(?:0x(\\p{XDigit}+)|0b([01]+)|0([0-7]+)|(\\d+))(u?l{0,2}u?)");
  private static final List<Integer> RADIX_OF_GROUP = List.of(16, 2, 8, 10);
  private static final Pattern REAL =
      Pattern.compile("(?:0x[\\p{XDigit}.]+p[+-]?\\d+|[\\d.]+(?:e[+-]?\\d+)?)([ij]?[fl]?[ij]?)");

  private Literals() {}

  /** Empty for a string, and for a type that is not modelled. */
  static Optional<Expr> read(String text, int longBits) {
    if (text.startsWith("'")) {
      return Optional.of(new Expr.Literal(text, Type.INT));
    }
    Matcher integer = INTEGER.matcher(text.toLowerCase(Locale.ROOT));
    if (integer.matches()) {
      return integer(text, integer, longBits);
    }
    Matcher real = REAL.matcher(text.toLowerCase(Locale.ROOT));
    return real.matches()
        ? Optional.of(new Expr.Literal(text, realType(real.group(1))))
        : Optional.empty();
  }

  private static Type realType(String suffix) {
    int bits =
        suffix.contains("f") ? Float.SIZE : suffix.contains("l") ? 2 * Double.SIZE : Double.SIZE;
    return suffix.matches(".*[ij].*")
        ? new Type(Type.Kind.COMPLEX, 2 * bits, "")
        : new Type(Type.Kind.REAL, bits, "");
  }

  private static Optional<Expr> integer(String text, Matcher parts, int longBits) {
    int group =
        IntStream.rangeClosed(1, RADIX_OF_GROUP.size())
            .filter(at -> parts.group(at) != null)
            .findFirst()
            .orElseThrow();
    int radix = RADIX_OF_GROUP.get(group - 1);
    BigInteger value = new BigInteger(parts.group(group), radix);
    String suffix = parts.group(RADIX_OF_GROUP.size() + 1);
    int leastBits =
        suffix.contains("ll") ? Long.SIZE : suffix.contains("l") ? longBits : Integer.SIZE;
    for (int bits = leastBits; bits <= Long.SIZE; bits *= 2) {
      boolean isSigned = !suffix.contains("u") && value.bitLength() < bits;
      boolean isUnsigned = (suffix.contains("u") || radix != 10) && value.bitLength() <= bits;
      if (isSigned || isUnsigned) {
        Type type = new Type(isSigned ? Type.Kind.SIGNED : Type.Kind.UNSIGNED, bits, "");
        if (value.bitLength() == Long.SIZE) {
          return Optional.of(new Expr.Literal(text, type));
        }
        Expr number = new Expr.IntegerLiteral(value.longValue(), type);
        return Optional.of(radix == 10 ? number : new Expr.Macro(number, List.of(text), List.of()));
      }
    }
    return Optional.empty();
  }
}
