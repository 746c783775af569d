package dev.afina.jit.plan;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.afina.bytecode.MethodId;
import dev.afina.exec.BadInput;
import dev.afina.jit.Methods;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

final class AssignmentTest {
  private static final Plan IN_C1 = Plan.of(Option.NO_C2);
  private static final List<Plan> ALL = Plan.allOf(EnumSet.allOf(Option.class));

  @Test
  void everyPlanIsReadBackFromItsName() {
    assertThat(ALL).hasSize(324).allMatch(plan -> Plan.parse(plan.toString()).equals(plan));
  }

  @Test
  void anOptionMayBeRepeatedButNotContradicted() {
    assertThat(Plan.parse("no-c2+no-c2")).isEqualTo(IN_C1);
    assertThatThrownBy(() -> Plan.parse("late+early"))
        .isInstanceOf(BadInput.class)
        .hasMessageContaining("[early, late]");
  }

  @Test
  void allPlansTogetherStayWithinTheDirectivesThatAJvmTakes() {
    Assignment assignment =
        Assignment.of(
            IntStream.range(0, ALL.size())
                .boxed()
                .collect(Collectors.toMap(Methods::id, ALL::get)));

    assertThat(assignment.directives().size()).isBetween(30, 49);
  }

  @Test
  void aNameThatHotSpotCannotParseGetsNoPlan() {
    Assignment assignment =
        Assignment.of(
            Map.of(
                new MethodId("a/B", "adds two numbers", "()V"), IN_C1,
                new MethodId("a/B", "box-impl", "()V"), IN_C1,
                new MethodId("a/B$C", "<init>", "([I)V"), IN_C1));

    assertThat(assignment.plans()).containsOnlyKeys("a/B$C.<init>([I)V");
  }

  @Test
  void tooManyThresholdsOfTheirOwnGiveWayToTheUsualOne() {
    Plan early = Plan.of(Option.EARLY);
    Plan late = IN_C1.with(Option.LATE);
    IntFunction<Map<MethodId, Plan>> withExceptions =
        count ->
            IntStream.range(0, 200)
                .boxed()
                .collect(Collectors.toMap(Methods::id, it -> it < count ? late : early));

    assertThat(Thresholds.affordable(withExceptions.apply(50)).values()).containsOnly(early, late);
    assertThat(Thresholds.affordable(withExceptions.apply(51)).values())
        .containsOnly(early, IN_C1.with(Option.EARLY));
  }

  @Test
  void aUniformPlanNamesEachOutermostPackageOnce() {
    Assignment assignment = Assignment.uniform(List.of("a/B", "a/b/C", "ab/D", "Main"), IN_C1);

    assertThat(assignment.packages()).containsExactly("Main.*", "a/*.*", "ab/*.*");
  }
}
