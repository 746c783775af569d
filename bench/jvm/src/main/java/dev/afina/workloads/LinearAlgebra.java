package dev.afina.workloads;

import java.util.Arrays;
import java.util.Random;
import org.apache.commons.math3.linear.Array2DRowRealMatrix;
import org.apache.commons.math3.linear.CholeskyDecomposition;
import org.apache.commons.math3.linear.LUDecomposition;
import org.apache.commons.math3.linear.QRDecomposition;
import org.apache.commons.math3.linear.RealMatrix;
import org.apache.commons.math3.stat.correlation.Covariance;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.ejml.dense.row.factory.DecompositionFactory_DDRM;
import org.ejml.interfaces.decomposition.DecompositionInterface;

/**
 * One dense routine of one library: {@code LIBRARY ROUTINE ORDER ROUNDS}. It prints a hash of each
 * result.
 */
public final class LinearAlgebra {
  private LinearAlgebra() {}

  public static void main(String[] arguments) {
    Random random = new Random(1);
    for (int round = 0; round < Integer.parseInt(arguments[3]); round++) {
      double[][] rows = positiveDefinite(Integer.parseInt(arguments[2]), random);
      System.out.println(
          switch (arguments[0]) {
            case "math" ->
                Arrays.deepHashCode(
                    commonsMath(arguments[1], new Array2DRowRealMatrix(rows, false)).getData());
            case "jama" ->
                Arrays.deepHashCode(jama(arguments[1], new Jama.Matrix(rows)).getArray());
            case "ejml" -> Arrays.hashCode(ejml(arguments[1], new DMatrixRMaj(rows)).getData());
            default -> throw new IllegalArgumentException("no library " + arguments[0]);
          });
    }
  }

  private static double[][] positiveDefinite(int order, Random random) {
    double[][] rows = new double[order][order];
    for (int row = 0; row < order; row++) {
      for (int column = 0; column < row; column++) {
        rows[row][column] = random.nextDouble();
        rows[column][row] = rows[row][column];
      }
      rows[row][row] = order;
    }
    return rows;
  }

  private static RealMatrix commonsMath(String routine, RealMatrix matrix) {
    return switch (routine) {
      case "product" -> matrix.multiply(matrix);
      case "qr" -> new QRDecomposition(matrix).getR();
      case "cholesky" -> new CholeskyDecomposition(matrix).getLT();
      case "lu" -> new LUDecomposition(matrix).getU();
      case "covariance" -> new Covariance(matrix).getCovarianceMatrix();
      default -> throw new IllegalArgumentException("no routine " + routine);
    };
  }

  private static Jama.Matrix jama(String routine, Jama.Matrix matrix) {
    return switch (routine) {
      case "product" -> matrix.times(matrix);
      case "qr" -> matrix.qr().getR();
      case "cholesky" -> matrix.chol().getL();
      case "lu" -> matrix.lu().getU();
      case "covariance" -> {
        int order = matrix.getRowDimension();
        Jama.Matrix means = new Jama.Matrix(1, order, 1.0 / order).times(matrix);
        Jama.Matrix centred = matrix.minus(new Jama.Matrix(order, 1, 1).times(means));
        yield centred.transpose().times(centred).times(1.0 / (order - 1));
      }
      default -> throw new IllegalArgumentException("no routine " + routine);
    };
  }

  private static DMatrixRMaj ejml(String routine, DMatrixRMaj matrix) {
    int order = matrix.getNumRows();
    DMatrixRMaj result = new DMatrixRMaj(order, order);
    return switch (routine) {
      case "product" -> CommonOps_DDRM.mult(matrix, matrix, result);
      case "qr" ->
          decomposed(DecompositionFactory_DDRM.qr(order, order), matrix).getR(result, false);
      case "cholesky" ->
          decomposed(DecompositionFactory_DDRM.chol(order, true), matrix).getT(result);
      case "lu" -> decomposed(DecompositionFactory_DDRM.lu(order, order), matrix).getUpper(result);
      case "covariance" -> {
        DMatrixRMaj ones = new DMatrixRMaj(order, 1);
        ones.fill(1);
        CommonOps_DDRM.multAdd(-1.0 / order, ones, CommonOps_DDRM.sumCols(matrix, null), matrix);
        yield CommonOps_DDRM.multTransA(1.0 / (order - 1), matrix, matrix, result);
      }
      default -> throw new IllegalArgumentException("no routine " + routine);
    };
  }

  private static <T extends DecompositionInterface<DMatrixRMaj>> T decomposed(
      T decomposition, DMatrixRMaj matrix) {
    if (!decomposition.decompose(matrix)) {
      throw new IllegalStateException("the matrix has no such decomposition");
    }
    return decomposition;
  }
}
