package dev.afina.loops.differential;

import dev.afina.ir.Operator;
import java.util.List;

/**
 * One of a kernel's four arrays. Its subscripts count from 0.
 *
 * @param stride between neighbouring rows, if the layout is flat
 * @param changes whether the nest may write its storage, under this name or another
 */
record Array(String name, NumberType type, int rank, Layout layout, Term stride, boolean changes) {
  /** The extent of one or two dimensions: room for the sum of two indices and an offset. */
  static final int WIDE = 2 * Scope.GREATEST_INDEX + 6;

  /** The extent of three dimensions: room for one index and an offset. */
  static final int NARROW = Scope.GREATEST_INDEX + 4;

  /** How many elements the largest array has. */
  static final int ELEMENTS = NARROW * NARROW * NARROW;

  /** How an array is declared. */
  enum Layout {
    CONSTANT_EXTENTS,
    /** With the argument {@code ld} as the length of a row. */
    LEADING_DIMENSION,
    FLAT,
    ROW_POINTERS
  }

  int extent() {
    return rank == 3 ? NARROW : WIDE;
  }

  Term.Element at(Term... subscripts) {
    return new Term.Element(this, List.of(subscripts));
  }

  /** The subscripts as the source has them, slowest first. */
  List<Term> written(List<Term> subscripts) {
    if (layout != Layout.FLAT) {
      return subscripts;
    }
    return subscripts.stream()
        .reduce((row, column) -> row.with(Operator.MULTIPLY, stride).with(Operator.ADD, column))
        .stream()
        .toList();
  }
}
