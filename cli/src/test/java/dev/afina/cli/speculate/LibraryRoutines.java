package dev.afina.cli.speculate;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;

/**
 * A program that prints a hash of the bits that each routine of a library gives. Its arguments are
 * the library, a pattern for the routines, and the sizes.
 */
final class LibraryRoutines {
  private final String pattern;
  private final int size;

  private LibraryRoutines(String pattern, int size) {
    this.pattern = pattern;
    this.size = size;
  }

  public static void main(String[] arguments) {
    for (String size : List.of(arguments).subList(2, arguments.length)) {
      LibraryRoutines routines = new LibraryRoutines(arguments[1], Integer.parseInt(size));
      switch (arguments[0]) {
        case "JAMA" -> JamaRoutines.run(routines);
        case "COMMONS_MATH" -> CommonsMathRoutines.run(routines);
        default -> EjmlRoutines.run(routines);
      }
    }
  }

  /** The results are arrays, or numbers. */
  void show(String name, Supplier<List<?>> routine) {
    if (name.matches(pattern)) {
      System.out.println(name + " " + size + " " + Arrays.deepHashCode(routine.get().toArray()));
    }
  }

  int size() {
    return size;
  }

  double[][] random(int rows, int columns) {
    Random random = new Random(31L * rows + columns);
    double[][] matrix = new double[rows][columns];
    for (double[] row : matrix) {
      Arrays.setAll(row, _ -> random.nextDouble() - 0.5);
    }
    return matrix;
  }

  double[][] square() {
    return random(size, size);
  }

  double[][] tall() {
    return random(size + 7, size);
  }

  /** Symmetric and positive definite. */
  double[][] definite() {
    double[][] half = square();
    double[][] matrix = new double[size][size];
    for (int index = 0; index < size; index++) {
      int row = index;
      Arrays.setAll(
          matrix[row],
          column -> half[row][column] + half[column][row] + (row == column ? size : 0));
    }
    return matrix;
  }
}
