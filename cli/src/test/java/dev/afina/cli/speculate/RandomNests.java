package dev.afina.cli.speculate;

import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Writes a Java program of random nests. It runs each on sound and on spoilt arrays, and prints all
 * that can be seen. A line begins with the seed of its nest.
 */
final class RandomNests {
  @SuppressWarnings("InlineFormatString") // It would bury the method that fills it in.
  private static final String PROGRAM =
      """
      import java.util.*;

      public class Main {
        static final int ROOM = 96;
        static final double[] ODD = {Double.NaN, -0.0, 0, Double.POSITIVE_INFINITY, -1e300, 3e9};
        static int shift = 1;
        double[][] field;
        long[][][] cube = new long[3][ROOM][];
        float[] floats = new float[ROOM];
        byte[] bytes = new byte[ROOM];
        short[] shorts = new short[ROOM];
        char[] chars = new char[ROOM];
        boolean[] marks = new boolean[ROOM];
        int width = ROOM, huge = 1;
        short stride = 2;
        boolean enabled;
        double tally;
        float sum;
        static short steps;
        StringBuilder log;
        View view;

        interface View { double get(int i, int j); double set(int i, int j, double x); int size(); }
        static class Plain implements View {
            double[][] rows;
            Plain(double[][] rows) { this.rows = rows; }
            static void check(View view, int i) { if (i < 0 || i >= view.size()) throw new IllegalArgumentException("no row " + i); }
            public int size() { return rows == null || rows[0] == null ? 0 : rows[0].length; }
            public double get(int i, int j) { check(this, i); return rows[i][j]; }
            public double set(int i, int j, double x) { check(this, i); return rows[i][j] = x; }
        }
        static class Transposed extends Plain {
            Transposed(double[][] rows) { super(rows); }
            public double get(int i, int j) { return rows[j][i]; }
        }
        void add(double before, double more) { tally += more; tally = 0.5 * (tally + before); }

        static double blend(double x, double y) { return x > y ? x - y : 0.5 * y; }
        int at(int row, int column) { return row * width + column; }
        static boolean between(double x, double low, double high) { return x >= low && x < high; }
        static void raise(double[] row, int at, double to) { if (row[at] >= to) return; row[at] = to; }
        static double dot(double[] x, double[] y, int n) {
          double sum = 0;
          for (int k = 0; k < n; k++) sum += x[k] * y[k];
          return sum;
        }

      %s
        static double[][] grid(SplittableRandom random) {
          double[][] grid = new double[ROOM][ROOM];
          for (double[] row : grid) Arrays.setAll(row, j -> random.nextDouble());
          return grid;
        }

        public static void main(String[] arguments) throws Exception {
          for (int nest = %d; nest < %d; nest++) for (int spoil = 0; spoil < 28; spoil++) {
            SplittableRandom random = new SplittableRandom(spoil * 7919L + nest);
            Main main = new Main();
            double[][] a = grid(random), b = grid(random);
            main.field = grid(random);
            double[][] viewed = grid(random);
            main.view = new Plain(viewed);
            for (long[][] plane : main.cube) Arrays.setAll(plane, i -> new long[48]);
            random.nextBytes(main.bytes);
            main.enabled = random.nextBoolean();
            int[] flat = random.ints(ROOM * ROOM, -9, 9).toArray(), index = new int[ROOM];
            Arrays.setAll(index, i -> i + 2);
            int n = 9 + random.nextInt(32), m = 7 + random.nextInt(34), where = 4 + random.nextInt(n);
            switch (spoil < 8 ? -1 : (spoil + nest) %% 17) {
              case 0 -> a[where] = a[where - 1];
              case 1 -> b = a;
              case 2 -> a[where] = Arrays.copyOf(a[where], 6);
              case 3 -> b[where] = null;
              case 4 -> index[where] = 1;
              case 5 -> index[where] = -1;
              case 6 -> main.width = 5;
              case 7 -> main.field[where] = b[where + 1];
              case 8 -> flat = Arrays.copyOf(flat, ROOM * where);
              case 9 -> {
                for (int odd = 0; odd < 200; odd++)
                  (odd < 40 ? a : b)[random.nextInt(42)][random.nextInt(42)] = ODD[odd %% ODD.length];
              }
              case 10 -> main.huge = Integer.MAX_VALUE - where;
              case 11 -> { m = 1; a[where / 2] = new double[0]; }
              case 12 -> main.field[where] = null;
              case 13 -> main.view = new Transposed(viewed);
              case 14 -> main.log = new StringBuilder();
              case 15 -> main.view = new Plain(where %% 2 == 0 ? null : a);
              case 16 -> viewed[0] = new double[where + 60];
              default -> {}
            }
            Object result = Main.class.getDeclaredMethod("nest" + nest,
                double[][].class, double[][].class, int[].class, int[].class, int.class, int.class).invoke(main, a, b, flat, index, n, m);
            System.out.println(nest + " " + spoil + " " + result + " " + Arrays.deepHashCode(new Object[] {
                a, b, flat, index, viewed, main.field, main.cube, main.floats, main.bytes, main.shorts, main.chars, main.marks}));
          }
        }
      }
      """;

  private RandomNests() {}

  static String program(int firstSeed, int count) {
    return PROGRAM.formatted(
        IntStream.range(firstSeed, firstSeed + count)
            .mapToObj(RandomNest::methods)
            .collect(Collectors.joining("\n")),
        firstSeed,
        firstSeed + count);
  }
}
