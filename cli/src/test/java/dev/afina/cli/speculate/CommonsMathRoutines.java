package dev.afina.cli.speculate;

import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.math3.linear.Array2DRowRealMatrix;
import org.apache.commons.math3.linear.BlockRealMatrix;
import org.apache.commons.math3.linear.CholeskyDecomposition;
import org.apache.commons.math3.linear.ConjugateGradient;
import org.apache.commons.math3.linear.DecompositionSolver;
import org.apache.commons.math3.linear.DiagonalMatrix;
import org.apache.commons.math3.linear.EigenDecomposition;
import org.apache.commons.math3.linear.LUDecomposition;
import org.apache.commons.math3.linear.MatrixUtils;
import org.apache.commons.math3.linear.OpenMapRealMatrix;
import org.apache.commons.math3.linear.QRDecomposition;
import org.apache.commons.math3.linear.RRQRDecomposition;
import org.apache.commons.math3.linear.RealMatrix;
import org.apache.commons.math3.linear.RealVector;
import org.apache.commons.math3.linear.RectangularCholeskyDecomposition;
import org.apache.commons.math3.linear.SingularValueDecomposition;
import org.apache.commons.math3.linear.SymmLQ;

/** Every decomposition, solver and product of real matrices in Commons Math. */
final class CommonsMathRoutines {
  private final LibraryRoutines out;
  private final Array2DRowRealMatrix square;
  private final Array2DRowRealMatrix tall;
  private final Array2DRowRealMatrix definite;

  private CommonsMathRoutines(LibraryRoutines out) {
    this.out = out;
    square = new Array2DRowRealMatrix(out.square());
    tall = new Array2DRowRealMatrix(out.tall());
    definite = new Array2DRowRealMatrix(out.definite());
  }

  static void run(LibraryRoutines out) {
    CommonsMathRoutines routines = new CommonsMathRoutines(out);
    routines.products();
    routines.decompositions();
    routines.solvers();
  }

  private void products() {
    double[] vector = square.getRow(0);
    BlockRealMatrix blocks = new BlockRealMatrix(out.square());
    out.show("multiply", () -> of(tall.multiply(square), square.power(3)));
    out.show("multiply-blocks", () -> of(blocks.multiply(blocks)));
    out.show("multiply-mixed", () -> of(blocks.multiply(square), square.multiply(blocks)));
    out.show("multiply-diagonal", () -> of(new DiagonalMatrix(vector).multiply(square)));
    out.show(
        "multiply-sparse",
        () -> {
          OpenMapRealMatrix sparse = new OpenMapRealMatrix(out.size(), out.size());
          sparse.setRow(0, vector);
          return of(sparse.multiply(square));
        });
    out.show("operate", () -> List.of(square.operate(vector), square.preMultiply(vector)));
    out.show("operate-blocks", () -> List.of(blocks.operate(vector), blocks.preMultiply(vector)));
    out.show("outer", () -> of(square.getRowVector(0).outerProduct(tall.getColumnVector(0))));
  }

  private void decompositions() {
    out.show(
        "lu",
        () -> {
          var lu = new LUDecomposition(square);
          return of(lu.getL(), lu.getU(), lu.getP());
        });
    out.show("qr", () -> factors(new QRDecomposition(tall)));
    out.show("qr-pivoted", () -> factors(new RRQRDecomposition(tall)));
    out.show("cholesky", () -> of(new CholeskyDecomposition(definite).getL()));
    out.show(
        "cholesky-rectangular",
        () -> of(new RectangularCholeskyDecomposition(definite).getRootMatrix()));
    out.show(
        "svd",
        () -> {
          var svd = new SingularValueDecomposition(tall);
          return of(svd.getU(), svd.getS(), svd.getV(), svd.getCovariance(0));
        });
    out.show("eigen", () -> factors(new EigenDecomposition(square)));
    out.show("eigen-symmetric", () -> factors(new EigenDecomposition(definite)));
    out.show("square-root", () -> of(new EigenDecomposition(definite).getSquareRoot()));
  }

  private void solvers() {
    out.show("solve-lu", () -> solve(new LUDecomposition(square).getSolver(), definite));
    out.show("solve-qr", () -> solve(new QRDecomposition(tall).getSolver(), tall));
    out.show("solve-qr-pivoted", () -> solve(new RRQRDecomposition(square).getSolver(), definite));
    out.show(
        "solve-cholesky", () -> solve(new CholeskyDecomposition(definite).getSolver(), square));
    out.show("solve-svd", () -> solve(new SingularValueDecomposition(tall).getSolver(), tall));
    out.show("solve-eigen", () -> solve(new EigenDecomposition(definite).getSolver(), square));
    out.show(
        "inverse",
        () -> of(MatrixUtils.inverse(square), MatrixUtils.blockInverse(square, out.size() / 3)));
    RealVector right = square.getRowVector(0);
    out.show(
        "solve-triangular",
        () -> {
          RealVector solution = right.copy();
          MatrixUtils.solveLowerTriangularSystem(definite, solution);
          MatrixUtils.solveUpperTriangularSystem(definite, solution);
          return List.of(solution.toArray());
        });
    out.show(
        "solve-conjugate-gradient",
        () -> List.of(new ConjugateGradient(1000, 1e-10, false).solve(definite, right).toArray()));
    out.show(
        "solve-symmlq",
        () -> List.of(new SymmLQ(1000, 1e-10, false).solve(definite, right).toArray()));
  }

  private static List<?> factors(QRDecomposition qr) {
    return of(qr.getQ(), qr.getR(), qr.getH());
  }

  private static List<?> factors(EigenDecomposition eigen) {
    return of(eigen.getD(), eigen.getV());
  }

  private static List<?> solve(DecompositionSolver solver, RealMatrix right) {
    return List.of(
        solver.solve(right).getData(),
        solver.solve(right.getColumnVector(0)).toArray(),
        solver.getInverse().getData());
  }

  private static List<?> of(RealMatrix... matrices) {
    return Stream.of(matrices).map(RealMatrix::getData).toList();
  }
}
