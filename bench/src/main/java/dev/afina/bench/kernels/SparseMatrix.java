package dev.afina.bench.kernels;

import java.util.function.IntBinaryOperator;

/** A square matrix in compressed rows. */
final class SparseMatrix {
  final int[] start;
  final int[] column;
  final double[] value;

  /**
   * Each row has {@code width} entries, in the columns that {@code columnOf} gives for a row and a
   * place in it.
   */
  SparseMatrix(int rows, int width, IntBinaryOperator columnOf) {
    start = new int[rows + 1];
    column = new int[rows * width];
    value = Data.matrix(1, column.length, 3)[0];
    for (int row = 0; row < rows; row++) {
      start[row + 1] = start[row] + width;
      for (int place = 0; place < width; place++) {
        column[start[row] + place] = columnOf.applyAsInt(row, place);
      }
    }
  }
}
