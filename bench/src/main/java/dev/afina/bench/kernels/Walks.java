package dev.afina.bench.kernels;

import java.util.SplittableRandom;

/** Counts the walks in a graph by powers of its matrix, which is a flat array behind accessors. */
public final class Walks {
  private final int size;
  private final int[] cells;

  private Walks(int size) {
    this.size = size;
    cells = new int[size * size];
  }

  private int get(int row, int column) {
    return cells[row * size + column];
  }

  private void add(int row, int column, int value) {
    cells[row * size + column] += value;
  }

  private Walks times(Walks other) {
    Walks product = new Walks(size);
    for (int i = 0; i < size; i++) {
      for (int j = 0; j < size; j++) {
        for (int k = 0; k < size; k++) {
          product.add(i, j, get(i, k) * other.get(k, j));
        }
      }
    }
    return product;
  }

  public static void main(String[] arguments) {
    Walks edges = new Walks(1000);
    SplittableRandom random = new SplittableRandom(1);
    for (int edge = 0; edge < 20 * edges.size; edge++) {
      edges.add(random.nextInt(edges.size), random.nextInt(edges.size), 1);
    }
    Walks walks = edges;
    for (int length = 1; length < 6; length++) {
      walks = walks.times(edges);
    }
    Data.print((Object) walks.cells);
  }
}
