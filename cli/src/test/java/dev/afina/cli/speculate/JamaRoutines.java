package dev.afina.cli.speculate;

import Jama.Matrix;
import java.util.List;

/** Every decomposition, solver and product of JAMA. */
final class JamaRoutines {
  private JamaRoutines() {}

  static void run(LibraryRoutines out) {
    Matrix square = new Matrix(out.square());
    Matrix tall = new Matrix(out.tall());
    Matrix definite = new Matrix(out.definite());
    out.show("times", () -> of(tall.times(square), tall.times(0.3), tall.arrayTimes(tall)));
    out.show("lu", () -> of(square.lu().getL(), square.lu().getU(), tall.lu().getU()));
    out.show("qr", () -> of(tall.qr().getQ(), tall.qr().getR(), tall.qr().getH()));
    out.show("cholesky", () -> of(definite.chol().getL()));
    for (Matrix matrix : List.of(square, tall)) {
      String shape = matrix.equals(tall) ? "-tall" : "";
      out.show(
          "svd" + shape,
          () -> {
            var svd = matrix.svd();
            return of(svd.getU(), svd.getS(), svd.getV());
          });
      out.show("solve" + shape, () -> of(matrix.solve(matrix.times(definite))));
      out.show("inverse" + shape, () -> of(matrix.inverse()));
    }
    for (Matrix matrix : List.of(square, definite)) {
      out.show(
          matrix.equals(square) ? "eigen" : "eigen-symmetric",
          () -> {
            var eigen = matrix.eig();
            return of(eigen.getD(), eigen.getV());
          });
    }
    out.show("solve-cholesky", () -> of(definite.chol().solve(square)));
    out.show("solve-transpose", () -> of(square.solveTranspose(definite)));
    out.show(
        "numbers",
        () -> List.of(square.det(), tall.rank(), tall.cond(), tall.norm1(), tall.normF()));
  }

  private static List<double[][]> of(Matrix... matrices) {
    return List.of(matrices).stream().map(Matrix::getArray).toList();
  }
}
