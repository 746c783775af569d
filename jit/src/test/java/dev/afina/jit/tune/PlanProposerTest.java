package dev.afina.jit.tune;

import static org.assertj.core.api.Assertions.assertThat;

import dev.afina.bytecode.MethodId;
import dev.afina.jit.Methods;
import dev.afina.jit.profile.Profile;
import dev.afina.jit.profile.Profile.Compilation;
import dev.afina.jit.profile.Profile.Frame;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;

final class PlanProposerTest {
  @Test
  void onlyMethodsThatRepayC2KeepIt() {
    MethodId hot = Methods.id(0);
    MethodId costly = Methods.id(1);
    MethodId cold = Methods.id(2);
    List<List<Frame>> stacks = new ArrayList<>();
    // Time in an inlined method is earned by the compilation of its caller.
    stacks.addAll(
        Collections.nCopies(900, List.of(new Frame(costly, true), new Frame(hot, false))));
    stacks.addAll(Collections.nCopies(100, List.of(new Frame(costly, false))));
    Profile profile =
        new Profile(stacks, 0.001, List.of(task(hot, 4), task(costly, 4), task(cold, 3)));

    assertThat(PlanProposer.derive(profile, 2).plans())
        .containsOnlyKeys("app/Main.m1()V", "app/Main.m2()V");
    assertThat(PlanProposer.derive(profile, 0.25).plans()).containsOnlyKeys("app/Main.m2()V");
  }

  private static Compilation task(MethodId method, int tier) {
    return new Compilation(method, tier, true, 0.2, 100, 0);
  }
}
