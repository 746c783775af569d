package dev.afina.ir;

/**
 * How subscripts lead to memory.
 *
 * @param columnMajor whether the first subscript, and not the last, has unit stride
 * @param pointerLevels how many leading subscripts select a pointer: 1 for {@code double **}
 * @param strided whether the shortest stride is known only at run time, as with an assumed shape
 * @param computed whether the user's code multiplies the subscripts by strides that the IR does not
 *     show, so that only a test tells that the elements differ
 */
public record Shape(
    int rank, boolean columnMajor, int pointerLevels, boolean strided, boolean computed) {
  public static final Shape SCALAR = new Shape(0, false, 0);

  public Shape(int rank, boolean columnMajor, int pointerLevels) {
    this(rank, columnMajor, pointerLevels, false);
  }

  public Shape(int rank, boolean columnMajor, int pointerLevels, boolean strided) {
    this(rank, columnMajor, pointerLevels, strided, false);
  }

  /** Whether other subscripts may lead to the same element. */
  public boolean mayOverlapItself() {
    return pointerLevels > 0 || computed;
  }
}
