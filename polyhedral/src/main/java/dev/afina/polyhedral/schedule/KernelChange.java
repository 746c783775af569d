package dev.afina.polyhedral.schedule;

import dev.afina.polyhedral.model.Model;
import dev.afina.polyhedral.model.Statement;

/**
 * Tells a schedule that changes how the deepest statements run from one that only splits or fuses
 * loops around them.
 */
public final class KernelChange {
  private KernelChange() {}

  public static boolean isIn(Schedule schedule, Model model) {
    return Model.deepest(model.statements()).stream()
        .anyMatch(
            statement -> regroups(schedule, statement, 0) || isInterchanged(schedule, statement));
  }

  private static boolean isInterchanged(Schedule schedule, Statement statement) {
    return schedule
        .innermost(statement)
        .filter(axis -> axis.value(statement).coefficient(statement.dimensions().getLast()) == 0)
        .isPresent();
  }

  /** Whether it has threads, a jam, or tiles along two axes. */
  private static boolean regroups(Schedule schedule, Statement statement, int tiles) {
    return schedule.statements().contains(statement)
        && switch (schedule) {
          case Schedule.Sequence sequence ->
              sequence.parts().stream().anyMatch(part -> regroups(part, statement, tiles));
          case Schedule.Leaf _ -> tiles > 1;
          case Schedule.Strip strip ->
              strip.threads()
                  || regroups(
                      strip.body(),
                      statement,
                      tiles + (strip.grain() == Schedule.Grain.TILE ? 1 : 0));
          case Schedule.Wavefront _, Schedule.Pack _, Schedule.Jam _ -> true;
        };
  }
}
