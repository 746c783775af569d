package dev.afina.speculate.model;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

final class LineTest {
  @Test
  void aBandIsALineInTheRowAndThePosition() {
    List<long[]> points = new ArrayList<>();
    for (long row = 4; row < 7; row++) {
      for (long at = 5 * row; at < 5 * row + 3; at++) {
        points.add(new long[] {row, at, row + 2 * (at - 5 * row) - 1});
      }
    }
    assertThat(Line.through(points)).contains(new Line(List.of(-9L, 2L), -1));

    points.getLast()[2]++;
    assertThat(Line.through(points)).isEmpty();
  }

  @Test
  void aSlopeMustBeWhole() {
    assertThat(Line.through(List.of(new long[] {0, 0}, new long[] {2, 1}))).isEmpty();
  }
}
