package dev.afina.jit.tune;

import static org.assertj.core.api.Assertions.assertThat;

import dev.afina.bytecode.MethodId;
import dev.afina.jit.Methods;
import dev.afina.jit.plan.Assignment;
import dev.afina.jit.plan.Option;
import dev.afina.jit.plan.Plan;
import dev.afina.jit.profile.Profile;
import dev.afina.jit.search.Choice;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;

final class PlanProposerTest {
  @Test
  void nothingThatKeepsAMethodFromC2IsProposed() {
    Plan capped = Plan.of(Option.NO_C2);
    assertThat(propose(Map.of(Methods.id(0), capped, Methods.id(1), Plan.of(Option.NODE_LIMIT))))
        .isEmpty();
    assertThat(
            propose(Map.of(Methods.id(0), capped, Methods.id(1), capped.with(Option.FOREGROUND)))
                .orElseThrow()
                .plans()
                .plans())
        .containsExactly(Map.entry("app/Main.m1()V", Plan.of(Option.FOREGROUND)));
  }

  private static Optional<Choice> propose(Map<MethodId, Plan> predicted) {
    return PlanProposer.propose(
        new HotMethod.Evidence(new Profile(List.of(), 0.001, List.of()), Assignment.of(predicted)));
  }
}
