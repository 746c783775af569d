package dev.afina.ir;

/**
 * How subscripts lead to memory.
 *
 * @param columnMajor whether the first subscript, and not the last, has unit stride
 * @param pointerLevels how many leading subscripts select a pointer: 1 for {@code double **}
 * @param strided whether the shortest stride is known only at run time, as with an assumed shape
 */
public record Shape(int rank, boolean columnMajor, int pointerLevels, boolean strided) {
  public static final Shape SCALAR = new Shape(0, false, 0);

  public Shape(int rank, boolean columnMajor, int pointerLevels) {
    this(rank, columnMajor, pointerLevels, false);
  }
}
