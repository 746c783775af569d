package dev.afina.loops.search;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Comparator;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

final class StandingsTest {
  private final Standings<String> standings =
      new Standings<>("original", Comparator.comparingInt(String::length));

  private void race(String reference, String rival, double ratio, double error) {
    standings.enter(Map.of(reference, Estimate.SAME, rival, new Estimate(ratio, error)));
  }

  @Test
  void racesAreLinkedByTheVersionThatTheyShare() {
    race("original", "tiled", 0.2, 0.01);
    race("tiled", "packed", 0.5, 0.01);

    assertThat(standings.winner()).isEqualTo("packed");
    assertThat(standings.of("packed").ratio()).isCloseTo(0.1, within(1e-9));
  }

  @Test
  void aRaceThatSharesNoVersionSaysNothing() {
    race("tiled", "packed", 0.5, 0.01);

    assertThat(standings.ranking()).containsExactly("original");
  }

  @Test
  void aSmallGainWinsOnceItIsSure() {
    race("original", "jammed", 0.95, 0.05);
    assertThat(standings.winner()).isEqualTo("original");
    assertThat(standings.inDoubt()).hasValue("jammed");

    race("original", "jammed", 0.95, 0.012);
    assertThat(standings.winner()).isEqualTo("jammed");
    assertThat(standings.inDoubt()).isEmpty();
  }

  @Test
  void doubtEndsAfterAFewRaces() {
    IntStream.range(0, 4).forEach(_ -> race("original", "jammed", 0.97, 0.2));

    assertThat(standings.inDoubt()).isEmpty();
  }

  @Test
  void aLuckyWinnerFallsInItsFinalRace() {
    race("original", "jammed", 0.95, 0.012);
    standings.distrust("jammed");
    race("original", "jammed", 1, 0.012);

    assertThat(standings.winner()).isEqualTo("original");
  }

  @Test
  void aTieGoesToTheSimplestUnlessThatGivesUpMuchOfTheGain() {
    race("original", "elaborate", 0.94, 0.01);
    race("original", "plain", 0.96, 0.01);
    assertThat(standings.winner()).isEqualTo("elaborate");

    race("original", "more elaborate", 0.5, 0.01);
    race("original", "short", 0.51, 0.01);
    assertThat(standings.winner()).isEqualTo("short");
  }

  @Test
  void aRemovedVersionDoesNotComeBack() {
    race("original", "wrong", 0.1, 0.01);
    standings.remove("wrong");
    race("original", "wrong", 0.1, 0.01);

    assertThat(standings.winner()).isEqualTo("original");
  }
}
