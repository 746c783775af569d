package dev.afina.bytecode.loops;

import java.util.Set;

/** The JDK's methods whose result follows from their numeric arguments, and that never throw. */
public final class PureCalls {
  private static final Set<String> OF_MATH =
      Set.of(
          "abs",
          "acos",
          "asin",
          "atan",
          "atan2",
          "cbrt",
          "ceil",
          "copySign",
          "cos",
          "cosh",
          "exp",
          "expm1",
          "floor",
          "fma",
          "getExponent",
          "nextDown",
          "nextUp",
          "scalb",
          "ulp",
          "hypot",
          "log",
          "log10",
          "log1p",
          "max",
          "min",
          "pow",
          "rint",
          "round",
          "signum",
          "sin",
          "sinh",
          "sqrt",
          "tan",
          "tanh",
          "toDegrees",
          "toRadians");
  private static final Set<String> OF_NUMBERS =
      Set.of(
          "bitCount",
          "compare",
          "doubleToLongBits",
          "doubleToRawLongBits",
          "floatToIntBits",
          "floatToRawIntBits",
          "intBitsToFloat",
          "longBitsToDouble",
          "isFinite",
          "isInfinite",
          "isNaN",
          "max",
          "min",
          "numberOfLeadingZeros",
          "numberOfTrailingZeros",
          "rotateLeft",
          "rotateRight",
          "signum");

  private PureCalls() {}

  /** A match is always static, since only methods with numeric arguments alone are accepted. */
  public static boolean has(String owner, String name, String descriptor) {
    boolean listed =
        switch (owner) {
          case "java/lang/Math", "java/lang/StrictMath" -> OF_MATH.contains(name);
          case "java/lang/Integer", "java/lang/Long", "java/lang/Float", "java/lang/Double" ->
              OF_NUMBERS.contains(name);
          default -> false;
        };
    return listed && !descriptor.startsWith("()") && descriptor.indexOf(';') < 0;
  }
}
