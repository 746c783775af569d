package dev.afina.frontend.fortran.read;

import java.util.Arrays;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The intrinsic functions that a nest may call, grouped by the type of their result. */
enum Intrinsic {
  /** Of the type that arithmetic on its arguments would have. */
  MIXED(
      "sqrt exp log log10 sin cos tan asin acos atan atan2 sinh cosh tanh asinh acosh atanh hypot"
          + " erf erfc erfc_scaled gamma log_gamma sign dim mod modulo min max conjg iand ior ieor"
          + " dsqrt dexp dlog dlog10 dsin dcos dtan dasin dacos datan datan2 dsinh dcosh dtanh derf"
          + " derfc dgamma dsign ddim dmod dmin1 dmax1 dint dnint dconjg alog alog10 amod amin1"
          + " amax1 min0 max0 isign idim csqrt cexp clog csin ccos cdsqrt cdexp cdlog zsqrt zexp"
          + " zlog bessel_j0 bessel_j1 bessel_y0 bessel_y1"),
  /** Of the type of its first argument. */
  FIRST(
      "merge not ishft ishftc shiftl shiftr shifta ibits ibset ibclr scale fraction spacing nearest"
          + " aint anint"),
  /** Of its argument's type, or that of the parts of a complex argument. */
  PART("abs iabs dabs cabs cdabs zabs aimag dimag imag dreal"),
  INTEGER("int nint floor ceiling ifix idint idnint exponent popcnt leadz trailz"),
  REAL("real float sngl"),
  DOUBLE_PRECISION("dble dfloat dprod"),
  COMPLEX("cmplx"),
  DOUBLE_COMPLEX("dcmplx"),
  LOGICAL("btest isnan"),
  /** Returns a constant of its argument's type, without reading the argument. */
  LIMIT("epsilon huge tiny"),
  /** An integer that describes an array. */
  EXTENT("size lbound ubound"),
  /** Tells whether a variable is present, allocated or associated. */
  STATUS("present allocated associated");

  /** Functions of whole arrays, of which a nest can hold a few as loops. */
  static final Set<String> OF_ARRAYS =
      Set.of(
          ("all any count cshift dot_product eoshift findloc matmul maxloc maxval minloc minval"
                  + " norm2 pack product reshape shape spread sum transpose unpack")
              .split(" ", -1));

  /** Functions of characters, which no nest can hold. */
  static final Set<String> OF_CHARACTERS =
      Set.of(
          "achar adjustl adjustr char iachar ichar index len len_trim scan trim verify"
              .split(" ", -1));

  private static final Set<String> OF_TYPES =
      Set.of("kind bit_size digits maxexponent minexponent precision radix range".split(" ", -1));

  private final String names;

  Intrinsic(String names) {
    this.names = " " + names + " ";
  }

  static Optional<Intrinsic> named(String name) {
    return Arrays.stream(values())
        .filter(group -> group.names.contains(" " + name + " "))
        .findFirst();
  }

  /** Whether it asks about its argument's declaration or status, and not about its value. */
  boolean isInquiry() {
    return this == LIMIT || this == EXTENT || this == STATUS;
  }

  /** Whether {@code name} is an intrinsic that is known to have no side effect. */
  static boolean isHarmless(String name) {
    return named(name).isPresent()
        || Stream.of(OF_ARRAYS, OF_CHARACTERS, OF_TYPES).anyMatch(group -> group.contains(name));
  }

  /** Which argument of {@code name} is a kind even without the keyword, or -1. */
  static int kindPosition(String name) {
    return switch (name) {
      case "int", "nint", "floor", "ceiling", "real", "aint", "anint" -> 1;
      case "cmplx", "size", "lbound", "ubound" -> 2;
      default -> -1;
    };
  }
}
