package dev.afina.loops.differential;

/** The types that generated code uses. The last two are for counters in C. */
enum NumberType {
  DOUBLE("double"),
  FLOAT("float"),
  INT("int"),
  LONG("long"),
  UNSIGNED("unsigned"),
  SIZE("size_t");

  private final String inC;

  NumberType(String inC) {
    this.inC = inC;
  }

  String inC() {
    return inC;
  }

  /** What stands for this type in the driver's arguments and names. */
  char letter() {
    return inC.charAt(0);
  }

  boolean isReal() {
    return this == DOUBLE || this == FLOAT;
  }

  boolean isUnsigned() {
    return this == UNSIGNED || this == SIZE;
  }
}
