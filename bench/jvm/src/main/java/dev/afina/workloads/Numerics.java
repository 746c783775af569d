package dev.afina.workloads;

import java.util.Arrays;
import java.util.Random;
import org.apache.commons.math3.fitting.PolynomialCurveFitter;
import org.apache.commons.math3.fitting.WeightedObservedPoints;
import org.apache.commons.math3.linear.Array2DRowRealMatrix;
import org.apache.commons.math3.linear.EigenDecomposition;
import org.apache.commons.math3.linear.LUDecomposition;
import org.apache.commons.math3.linear.RealMatrix;
import org.apache.commons.math3.linear.SingularValueDecomposition;
import org.apache.commons.math3.ode.FirstOrderDifferentialEquations;
import org.apache.commons.math3.ode.nonstiff.DormandPrince853Integrator;
import org.apache.commons.math3.stat.correlation.SpearmansCorrelation;
import org.apache.commons.math3.transform.DftNormalization;
import org.apache.commons.math3.transform.FastFourierTransformer;
import org.apache.commons.math3.transform.TransformType;

/** Commons Math: decompositions, a transform, a fit, a correlation and an orbit, on fresh data. */
public final class Numerics {
  private static final int ORDER = 120;
  private static final int SIGNAL_LENGTH = 1 << 15;

  private Numerics() {}

  public static void main(String[] arguments) {
    Random random = new Random(Long.parseLong(arguments[0]));
    for (int round = 0; round < Integer.parseInt(arguments[1]); round++) {
      decompose(random);
      analyse(random.doubles(SIGNAL_LENGTH).toArray(), random.doubles(SIGNAL_LENGTH).toArray());
      double[] orbit = {1, 0, 0, 0.6 + random.nextDouble() / 2};
      new DormandPrince853Integrator(1e-9, 1, 1e-11, 1e-11)
          .integrate(new Gravity(), 0, orbit, 300, orbit);
      System.out.println(Arrays.toString(orbit));
    }
  }

  private static void decompose(Random random) {
    double[][] rows = new double[ORDER][];
    Arrays.setAll(rows, row -> random.doubles(ORDER).toArray());
    RealMatrix matrix = new Array2DRowRealMatrix(rows);
    System.out.println(new SingularValueDecomposition(matrix).getConditionNumber());
    System.out.println(new LUDecomposition(matrix).getSolver().getInverse().getTrace());
    System.out.println(
        new EigenDecomposition(matrix.multiply(matrix.transpose())).getRealEigenvalue(0));
  }

  private static void analyse(double[] signal, double[] other) {
    FastFourierTransformer fourier = new FastFourierTransformer(DftNormalization.STANDARD);
    System.out.println(fourier.transform(signal, TransformType.FORWARD)[1].abs());
    System.out.println(new SpearmansCorrelation().correlation(signal, other));
    WeightedObservedPoints points = new WeightedObservedPoints();
    for (int index = 0; index < SIGNAL_LENGTH / 8; index++) {
      points.add(signal[index], other[index]);
    }
    System.out.println(PolynomialCurveFitter.create(6).fit(points.toList())[0]);
  }

  private static final class Gravity implements FirstOrderDifferentialEquations {
    @Override
    public int getDimension() {
      return 4;
    }

    @Override
    public void computeDerivatives(double time, double[] state, double[] change) {
      double squared = state[0] * state[0] + state[1] * state[1];
      double pull = -1 / (squared * Math.sqrt(squared));
      change[0] = state[2];
      change[1] = state[3];
      change[2] = pull * state[0];
      change[3] = pull * state[1];
    }
  }
}
