package dev.afina.cli.speculate;

import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.ejml.data.DMatrixD1;
import org.ejml.data.DMatrixRBlock;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.block.MatrixOps_DDRB;
import org.ejml.dense.row.CommonOps_DDRM;
import org.ejml.dense.row.decomposition.bidiagonal.BidiagonalDecompositionRow_DDRM;
import org.ejml.dense.row.decomposition.bidiagonal.BidiagonalDecompositionTall_DDRM;
import org.ejml.dense.row.decomposition.chol.CholeskyDecompositionBlock_DDRM;
import org.ejml.dense.row.decomposition.chol.CholeskyDecompositionInner_DDRM;
import org.ejml.dense.row.decomposition.chol.CholeskyDecomposition_DDRB_to_DDRM;
import org.ejml.dense.row.decomposition.hessenberg.HessenbergSimilarDecomposition_DDRM;
import org.ejml.dense.row.decomposition.hessenberg.TridiagonalDecompositionHouseholder_DDRM;
import org.ejml.dense.row.decomposition.hessenberg.TridiagonalDecomposition_DDRB_to_DDRM;
import org.ejml.dense.row.decomposition.lu.LUDecompositionAlt_DDRM;
import org.ejml.dense.row.decomposition.qr.QRDecompositionHouseholderColumn_DDRM;
import org.ejml.dense.row.decomposition.qr.QRDecompositionHouseholderTran_DDRM;
import org.ejml.dense.row.decomposition.qr.QRDecompositionHouseholder_DDRM;
import org.ejml.dense.row.decomposition.qr.QRDecomposition_DDRB_to_DDRM;
import org.ejml.dense.row.factory.DecompositionFactory_DDRM;
import org.ejml.dense.row.factory.LinearSolverFactory_DDRM;
import org.ejml.dense.row.linsol.chol.LinearSolverCholLDL_DDRM;
import org.ejml.dense.row.linsol.chol.LinearSolverChol_DDRB;
import org.ejml.dense.row.linsol.lu.LinearSolverLuKJI_DDRM;
import org.ejml.dense.row.linsol.qr.LinearSolverQrBlock64_DDRM;
import org.ejml.dense.row.linsol.qr.LinearSolverQrHouseTran_DDRM;
import org.ejml.dense.row.linsol.qr.LinearSolverQrHouse_DDRM;
import org.ejml.dense.row.linsol.qr.SolveNullSpaceQRP_DDRM;
import org.ejml.dense.row.linsol.qr.SolveNullSpaceQR_DDRM;
import org.ejml.dense.row.linsol.svd.SolveNullSpaceSvd_DDRM;
import org.ejml.dense.row.mult.MatrixMatrixMult_DDRM;
import org.ejml.dense.row.mult.MatrixMultProduct_DDRM;
import org.ejml.dense.row.mult.MatrixVectorMult_DDRM;
import org.ejml.interfaces.decomposition.DecompositionInterface;
import org.ejml.interfaces.linsol.LinearSolverDense;

/** Every decomposition, solver and product of dense real matrices in EJML, on one thread. */
final class EjmlRoutines {
  private final LibraryRoutines out;
  private final int size;
  private final DMatrixRMaj square;
  private final DMatrixRMaj tall;
  private final DMatrixRMaj definite;

  private EjmlRoutines(LibraryRoutines out) {
    this.out = out;
    size = out.size();
    square = new DMatrixRMaj(out.square());
    tall = new DMatrixRMaj(out.tall());
    definite = new DMatrixRMaj(out.definite());
  }

  static void run(LibraryRoutines out) {
    EjmlRoutines routines = new EjmlRoutines(out);
    routines.products();
    routines.triangularFactors();
    routines.orthogonalFactors();
    routines.solvers();
  }

  private void products() {
    DMatrixRMaj vector = new DMatrixRMaj(out.random(size, 1));
    everyMethod(MatrixMatrixMult_DDRM.class, square, definite, square);
    everyMethod(MatrixVectorMult_DDRM.class, square, vector, vector);
    everyMethod(MatrixMultProduct_DDRM.class, square, definite);
    out.show(
        "blocks",
        () -> {
          DMatrixRBlock blocks = MatrixOps_DDRB.convert(square);
          List<DMatrixRBlock> products = List.of(blocks.copy(), blocks.copy(), blocks.copy());
          MatrixOps_DDRB.mult(blocks, blocks, products.get(0));
          MatrixOps_DDRB.multTransA(blocks, blocks, products.get(1));
          MatrixOps_DDRB.multTransB(blocks, blocks, products.get(2));
          return of(products.toArray(DMatrixD1[]::new));
        });
    out.show("kron", () -> of(CommonOps_DDRM.kron(tall, new DMatrixRMaj(out.random(3, 4)), null)));
  }

  /** Calls each with copies of these matrices. */
  private void everyMethod(Class<?> type, DMatrixRMaj... matrices) {
    Stream.of(type.getDeclaredMethods())
        .sorted(Comparator.comparing(Method::toString))
        .forEach(method ->
            out.show(
                "%s.%s/%d"
                    .formatted(type.getSimpleName(), method.getName(), method.getParameterCount()),
                () -> call(method, matrices)));
  }

  private List<?> call(Method method, DMatrixRMaj... matrices) {
    List<DMatrixD1> used = new ArrayList<>();
    List<Object> arguments = new ArrayList<>();
    for (Class<?> type : method.getParameterTypes()) {
      if (type.isInstance(square)) {
        used.add(matrices[used.size()].copy());
        arguments.add(used.getLast());
      } else if (type.isArray()) {
        arguments.add(Arrays.copyOf(square.data, size));
      } else {
        arguments.add(type == int.class ? (Object) 0 : (Object) 0.7);
      }
    }
    try {
      Object result = method.invoke(null, arguments.toArray());
      return Arrays.asList(result, of(used.toArray(DMatrixD1[]::new)).toArray());
    } catch (ReflectiveOperationException failure) {
      throw new LinkageError(method.toString(), failure);
    }
  }

  private void triangularFactors() {
    factor("lu", new LUDecompositionAlt_DDRM(), square, it -> of(it.getLU()));
    for (boolean lower : List.of(true, false)) {
      String side = lower ? "-lower" : "-upper";
      for (var cholesky :
          List.of(
              new CholeskyDecompositionInner_DDRM(lower),
              new CholeskyDecomposition_DDRB_to_DDRM(lower))) {
        factor(nameOf(cholesky) + side, cholesky, definite, it -> of(it.getT(null)));
      }
    }
    factor("cholesky-block", new CholeskyDecompositionBlock_DDRM(8), definite, it -> of(it.getT()));
    factor("ldl", DecompositionFactory_DDRM.cholLDL(), definite, it -> of(it.getL(null)));
    out.show("rref", () -> of(CommonOps_DDRM.rref(tall, -1, null)));
  }

  private void orthogonalFactors() {
    for (var qr :
        List.of(
            new QRDecompositionHouseholder_DDRM(),
            new QRDecompositionHouseholderColumn_DDRM(),
            new QRDecompositionHouseholderTran_DDRM(),
            new QRDecomposition_DDRB_to_DDRM(),
            DecompositionFactory_DDRM.qrp())) {
      factor(nameOf(qr), qr, tall, it -> of(it.getQ(null, false), it.getR(null, false)));
    }
    for (var bidiagonal :
        List.of(new BidiagonalDecompositionRow_DDRM(), new BidiagonalDecompositionTall_DDRM())) {
      factor(
          nameOf(bidiagonal),
          bidiagonal,
          tall,
          it -> of(it.getU(null, false, true), it.getB(null, true), it.getV(null, false, true)));
    }
    for (var tridiagonal :
        List.of(
            new TridiagonalDecompositionHouseholder_DDRM(),
            new TridiagonalDecomposition_DDRB_to_DDRM())) {
      factor(
          nameOf(tridiagonal),
          tridiagonal,
          definite,
          it -> of(it.getT(null), it.getQ(null, false)));
    }
    factor(
        "hessenberg",
        new HessenbergSimilarDecomposition_DDRM(),
        square,
        it -> of(it.getH(null), it.getQ(null)));
    factor(
        "svd",
        DecompositionFactory_DDRM.svd(true, true, false),
        tall,
        it -> of(it.getU(null, false), it.getW(null), it.getV(null, false)));
    for (boolean symmetric : List.of(false, true)) {
      factor(
          symmetric ? "eigen-symmetric" : "eigen",
          DecompositionFactory_DDRM.eig(true, symmetric),
          symmetric ? definite : square,
          it -> {
            List<Object> parts = new ArrayList<>();
            for (int index = 0; index < size; index++) {
              parts.addAll(
                  List.of(it.getEigenvalue(index).real, it.getEigenvalue(index).imaginary));
              DMatrixRMaj vector = it.getEigenVector(index);
              parts.add(vector == null ? 0 : vector.data);
            }
            return parts;
          });
    }
  }

  private void solvers() {
    solve("lu", LinearSolverFactory_DDRM.lu(size), square);
    solve("lu-kji", new LinearSolverLuKJI_DDRM(new LUDecompositionAlt_DDRM()), square);
    solve("cholesky", LinearSolverFactory_DDRM.chol(size), definite);
    solve("cholesky-block", new LinearSolverChol_DDRB(), definite);
    solve("ldl", new LinearSolverCholLDL_DDRM(), definite);
    solve("qr", LinearSolverFactory_DDRM.qr(size, size), square);
    solve("qr-rows", new LinearSolverQrHouse_DDRM(), square);
    solve("qr-transposed", new LinearSolverQrHouseTran_DDRM(), square);
    solve("qr-block", new LinearSolverQrBlock64_DDRM(), square);
    solve("qr-adjustable", LinearSolverFactory_DDRM.adjustable(), square);
    solve("qr-pivoted", LinearSolverFactory_DDRM.leastSquaresQrPivot(true, false), square);
    solve("qr-pseudo", LinearSolverFactory_DDRM.leastSquaresQrPivot(true, true), square);
    solve("svd", LinearSolverFactory_DDRM.pseudoInverse(true), square);
    for (var solver :
        List.of(
            new SolveNullSpaceQR_DDRM(),
            new SolveNullSpaceQRP_DDRM(),
            new SolveNullSpaceSvd_DDRM())) {
      out.show(
          nameOf(solver),
          () -> {
            DMatrixRMaj space = new DMatrixRMaj(1, 1);
            boolean found = solver.process(CommonOps_DDRM.transpose(tall, null), 2, space);
            return List.of(found, space.data);
          });
    }
  }

  private <T extends DecompositionInterface<DMatrixRMaj>> void factor(
      String name, T decomposition, DMatrixRMaj matrix, Function<T, List<?>> factors) {
    out.show(
        name,
        () -> decomposition.decompose(matrix.copy()) ? factors.apply(decomposition) : List.of());
  }

  private void solve(String name, LinearSolverDense<DMatrixRMaj> solver, DMatrixRMaj matrix) {
    out.show(
        "solve-" + name,
        () -> {
          DMatrixRMaj solution = new DMatrixRMaj(size, size);
          DMatrixRMaj inverse = new DMatrixRMaj(size, size);
          boolean regular = solver.setA(matrix.copy());
          solver.solve(definite.copy(), solution);
          solver.invert(inverse);
          return List.of(regular, solution.data, inverse.data);
        });
  }

  private static String nameOf(Object routine) {
    return routine.getClass().getSimpleName();
  }

  private static List<?> of(DMatrixD1... matrices) {
    return Stream.of(matrices).map(matrix -> matrix.data).toList();
  }
}
