package dev.afina.speculate.model;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

final class AffineFunctionTest {
  @Test
  void aBandIsALineInTheRowAndThePosition() {
    List<long[]> points = new ArrayList<>();
    for (long row = 4; row < 7; row++) {
      for (long at = 5 * row; at < 5 * row + 3; at++) {
        points.add(new long[] {row, at, row + 2 * (at - 5 * row) - 1});
      }
    }
    assertThat(AffineFunction.through(points)).contains(new AffineFunction(List.of(-9L, 2L), -1));

    points.getLast()[2]++;
    assertThat(AffineFunction.through(points)).isEmpty();
  }

  @Test
  void aSlopeMustBeWhole() {
    assertThat(AffineFunction.through(List.of(new long[] {0, 0}, new long[] {2, 1}))).isEmpty();
  }
}
