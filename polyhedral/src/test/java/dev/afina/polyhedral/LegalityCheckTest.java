package dev.afina.polyhedral;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.afina.ir.Refusal;
import dev.afina.ir.Version;
import dev.afina.polyhedral.codegen.CodeGenerator;
import dev.afina.polyhedral.codegen.Floor;
import dev.afina.polyhedral.isl.Isl;
import dev.afina.polyhedral.model.Model;
import dev.afina.polyhedral.model.Statement;
import dev.afina.polyhedral.schedule.AffineSchedule;
import dev.afina.polyhedral.schedule.Axis;
import dev.afina.polyhedral.schedule.Schedule;
import dev.afina.polyhedral.schedule.Schedule.Grain;
import dev.afina.polyhedral.schedule.Schedule.Span;
import dev.afina.polyhedral.schedule.Schedule.Strip;
import dev.afina.polyhedral.schedule.Strategy;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Schedules that no heuristic would propose, for a dependence of distance (1, -1). */
class LegalityCheckTest {
  private final Isl isl = new Isl(Duration.ofMinutes(1));
  private final Model model =
      isl.lasting(() ->
          Model.of(
              Kernels.parse(
                  """
                  nest {
                    for i = 1 below n {
                      for j = 0 below n {
                        a[i][j] = a[i - 1][j + 1]
                        b[i][j] = a[i][j]
                      }
                    }
                  }
                  """),
              isl));
  private final List<Statement> statements = model.statements();
  private final List<Axis> axes =
      AffineSchedule.of(model, Strategy.Basis.SOURCE, Set.of())
          .orElseThrow()
          .axes()
          .get(statements.getFirst());
  private final Axis i = axes.get(0);
  private final Axis j = axes.get(1);
  private final Schedule leaf = new Schedule.Leaf(statements);

  @AfterEach
  void close() {
    isl.close();
  }

  @Test
  void threadsOnTheInnerLoopAreAccepted() {
    assertThat(generate(points(i, new Strip(j, Grain.POINT, 1, true, leaf))).usesThreads())
        .isTrue();
  }

  @Test
  void threadsOnTheOuterLoopAreRefused() {
    assertRefused(new Strip(i, Grain.POINT, 1, true, points(j, leaf)));
  }

  @Test
  void interchangeIsRefused() {
    assertRefused(points(j, points(i, leaf)));
  }

  @Test
  void reversalIsRefused() {
    assertRefused(points(new Axis(i.values(), true), points(j, leaf)));
  }

  @Test
  void tilesAreRefused() {
    assertRefused(
        new Strip(
            i,
            Grain.TILE,
            4,
            false,
            new Strip(j, Grain.TILE, 4, false, points(i, points(j, leaf)))));
  }

  @Test
  void aWavefrontIsRefused() {
    assertRefused(
        new Schedule.Wavefront(
            List.of(new Span(i, 4), new Span(j, 4)), points(i, points(j, leaf))));
  }

  @Test
  void unrollAndJamIsRefused() {
    Schedule jam =
        new Schedule.Jam(
            List.of(new Span(i, 2)), j, 1, List.of(statements), points(i, points(j, leaf)));
    assertRefused(new Strip(i, Grain.BLOCK, 2, false, jam));
  }

  @Test
  void swappedStatementsAreRefused() {
    assertRefused(points(i, points(j, new Schedule.Leaf(statements.reversed()))));
  }

  private static Schedule points(Axis axis, Schedule body) {
    return new Strip(axis, Grain.POINT, 1, false, body);
  }

  private Version generate(Schedule schedule) {
    return isl.scoped(() -> CodeGenerator.generate(model, schedule, true, Floor.NONE, List.of()));
  }

  private void assertRefused(Schedule schedule) {
    assertThatThrownBy(() -> generate(schedule))
        .isInstanceOfSatisfying(
            Refusal.class,
            refusal -> assertThat(refusal.reason().id()).isEqualTo("breaks-dependence"));
  }
}
