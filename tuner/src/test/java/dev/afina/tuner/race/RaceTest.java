package dev.afina.tuner.race;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

final class RaceTest {
  private final Race<String> race = new Race<>("", 1.0, String::length);

  @Test
  void theOriginalWinsUnlessItIsClearlyBeaten() {
    race.record("barely", 0.97);
    assertThat(race.winner()).isEmpty();
    race.record("clearly", 0.8);
    assertThat(race.winner()).isEqualTo("clearly");
  }

  @Test
  void aTieGoesToTheShortestCode() {
    race.record("a long one", 0.5);
    race.record("short", 0.51);
    race.record("x", 0.6);
    assertThat(race.winner()).isEqualTo("short");
  }

  @Test
  void closeLeadersAreTimedAgainUntilLuckIsRuledOut() {
    race.record("lucky", 0.45);
    race.record("steady", 0.5);
    race.record("slow", 0.9);
    List<String> retimed = new ArrayList<>();
    for (Optional<String> next = race.inDoubt(); next.isPresent(); next = race.inDoubt()) {
      retimed.add(next.get());
      race.record(next.get(), next.get().equals("lucky") ? 0.56 : 0.5);
    }
    assertThat(retimed).containsOnly("lucky", "steady").hasSize(8);
    assertThat(race.winner()).isEqualTo("steady");
  }

  @Test
  void aShortRivalMustEarnItsTieOnMoreThanOneTiming() {
    List.of("first", "second", "third").forEach(rival -> race.record(rival, 0.5));
    race.record("x", 0.51);
    for (Optional<String> next = race.inDoubt(); next.isPresent(); next = race.inDoubt()) {
      race.record(next.get(), next.get().equals("x") ? 0.6 : 0.5);
    }
    assertThat(race.winner()).isNotEqualTo("x");
  }

  @Test
  void aSmallGainHasTheOriginalTimedAgain() {
    race.record("rival", 0.8);
    race.record("rival", 0.8);
    assertThat(race.inDoubt()).contains("");
  }

  @Test
  void aDisqualifiedLeaderGivesWayToTheRunnerUp() {
    race.record("wrong", 0.1);
    race.record("right", 0.5);
    assertThat(race.inDoubt()).isEmpty();
    race.disqualify("wrong");
    assertThat(race.winner()).isEqualTo("right");
  }
}
