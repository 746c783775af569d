package dev.afina.bench;

import java.util.List;
import java.util.Locale;

/** One build of a {@link JamProgram}: who unrolls and jams its loop, and by what factor. */
record JamVariant(Technique technique, String factor) {
  static final List<String> FACTORS = List.of("2", "4", "8", "16");
  static final JamVariant NONE = new JamVariant(Technique.NONE, "1");
  static final JamVariant AUTO = new JamVariant(Technique.REFACTORING, "auto");

  /** Who unrolls and jams: Afina's refactoring, gcc, both or neither. */
  enum Technique {
    NONE,
    REFACTORING,
    COMPILER,
    BOTH
  }

  boolean refactors() {
    return technique == Technique.REFACTORING || technique == Technique.BOTH;
  }

  boolean asksCompiler() {
    return technique == Technique.COMPILER || technique == Technique.BOTH;
  }

  /** gcc takes only a maximum factor. Its profitability test is turned off. */
  List<String> flags() {
    return asksCompiler()
        ? List.of(
            "-floop-unroll-and-jam",
            "--param=unroll-jam-max-unroll=" + factor,
            "--param=unroll-jam-min-percent=0")
        : List.of("-fno-loop-unroll-and-jam");
  }

  String executable() {
    return "./" + technique.name().toLowerCase(Locale.ROOT) + "-" + factor;
  }
}
