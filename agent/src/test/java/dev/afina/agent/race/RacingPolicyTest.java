package dev.afina.agent.race;

import static org.assertj.core.api.Assertions.assertThat;

import dev.afina.agent.chunk.Version;
import dev.afina.bytecode.protocol.Message;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.LongToDoubleFunction;
import org.junit.jupiter.api.Test;

/** Races on a clock of its own. */
final class RacingPolicyTest {
  private static final long SECOND = 1_000_000_000;
  private static final double WORK = 1e6;

  private final long start = System.nanoTime();
  private final List<Candidate> candidates = new ArrayList<>(List.of(new Candidate(null, start)));
  private final List<Double> costs = new ArrayList<>(List.of(1.0));
  private final RacingPolicy policy =
      new RacingPolicy(candidates, new OverheadBudget(start, false));
  private long now = start;

  public static final class Idle implements BiConsumer<long[], Object[]> {
    @Override
    public void accept(long[] numbers, Object[] references) {}
  }

  private Candidate add(double cost) throws Exception {
    byte[] code;
    try (var file = getClass().getResourceAsStream("RacingPolicyTest$Idle.class")) {
      code = file.readAllBytes();
    }
    Candidate candidate =
        new Candidate(
            new Version(new Message.Offer(0, "", "", false, false, false, List.of(), code, code)),
            now);
    // A first chunk stands for its warm-up.
    var unused = candidate.record(1, 1, now - SECOND);
    candidates.add(candidate);
    costs.add(cost);
    return candidate;
  }

  /** Returns the speed-up. All costs are multiplied by that of the {@code phase}. */
  private double run(long seconds, LongToDoubleFunction phase) {
    double plain = 0;
    while (now - start < seconds * SECOND) {
      Candidate next = policy.next(now);
      double usual = WORK * phase.applyAsDouble(now - start);
      long elapsed = (long) (usual * (next == null ? 1 : costs.get(candidates.indexOf(next))));
      now += elapsed;
      plain += usual;
      if (next != null) {
        policy.record(next, elapsed, WORK, now);
      }
    }
    return plain / (now - start);
  }

  @Test
  void slowerVersionsTakeAboutFourPercent() throws Exception {
    for (int version = 0; version < 6; version++) {
      add(12);
    }

    assertThat(run(4, time -> 1)).isBetween(0.94, 0.999);
    assertThat(policy.leader().version()).isNull();
  }

  @Test
  void theFastestLeadsThoughTheProgramsPhasesDifferMore() throws Exception {
    add(0.8);
    Candidate fastest = add(0.5);

    assertThat(run(20, time -> time / (SECOND / 3) % 2 == 0 ? 1 : 5)).isGreaterThan(1.8);
    assertThat(policy.leader()).isSameAs(fastest);
  }
}
