package dev.afina.loops.differential;

import java.util.List;

/**
 * How a language spells the parts of a program from the {@link ProgramGenerator}. Subscripts count
 * from 0, and are given slowest first. Every procedure has the same local variables.
 */
interface ProgramSyntax {
  /** What a parameter takes. */
  enum Kind {
    INTEGER,
    REAL,
    /** The three numbers of one cell. */
    BLOCK,
    GRID,
    /** A grid whose extents the caller gives. */
    SHAPED_GRID
  }

  record Parameter(String name, Kind kind) {}

  static ProgramSyntax of(Dialect dialect) {
    return dialect == Dialect.C ? new CProgramSyntax() : new FortranProgramSyntax();
  }

  String element(String array, String... subscripts);

  /** The argument for a {@link Kind#BLOCK}. */
  String block(String array, String row, String column);

  String real(String digits);

  /** Of {@code abs}, {@code min}, {@code max}, {@code sqrt} or {@code exp}, on reals. */
  String intrinsic(String name, String... arguments);

  String lesser(String index, String other);

  String both(String condition, String other);

  String assign(String target, String value);

  String loop(String counter, String first, String last, boolean descends, String body);

  String when(String condition, String whenTrue, String whenFalse);

  String leave();

  String directive(String words);

  String parallel(String clauses, String body);

  /** A {@code loop} that the threads share, and do not wait after. */
  String withoutBarrier(String clauses, String loop);

  String call(String procedure, List<String> arguments);

  String procedure(String name, List<Parameter> parameters, String body);

  /** A function of the real {@code r}, which is one value below {@code limit} and else another. */
  String function(String name, String limit, String below, String otherwise);

  /** The procedures of one program, of which {@code entry} is called from outside. */
  String unit(String entry, List<String> procedures);

  /** The shared variables, which stand before the units. */
  String prelude();

  /** What follows the units: a table of the {@code entries} for the driver. */
  String table(List<String> entries);
}
