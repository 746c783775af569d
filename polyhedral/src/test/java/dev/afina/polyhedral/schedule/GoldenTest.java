package dev.afina.polyhedral.schedule;

import static java.util.stream.Collectors.joining;

import dev.afina.ir.MissedReason;
import dev.afina.ir.text.Golden;
import dev.afina.polyhedral.Plan;
import dev.afina.polyhedral.isl.Isl;
import dev.afina.polyhedral.model.Model;
import dev.afina.polyhedral.model.Statement;
import dev.afina.polyhedral.schedule.Schedule.Span;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

class GoldenTest {
  @TestFactory
  List<DynamicTest> passes() throws IOException {
    return Golden.tests(
        getClass(),
        given -> {
          try (Isl isl = new Isl(Duration.ofMinutes(1))) {
            return isl.scoped(() -> run(given, isl));
          }
        });
  }

  private static String run(Golden.Case given, Isl isl) {
    if (!given.pass().equals("schedule")) {
      throw given.unknownPass();
    }
    Strategy strategy = Plan.parse(given.options()).orElseThrow().strategy();
    AffineSchedule affine =
        AffineSchedule.of(Model.of(given.nest(), isl), strategy.basis(), strategy.features())
            .orElseThrow(() -> MissedReason.NO_SCHEDULE.at(given.nest().origin()));
    Schedule schedule = ScheduleBuilder.build(affine, strategy);
    return "// "
        + String.join("; ", new ScheduleSummary(schedule).phrases())
        + "\n"
        + tree(schedule);
  }

  private static String tree(Schedule schedule) {
    List<Statement> statements = schedule.statements();
    return switch (schedule) {
      case Schedule.Leaf _ -> statements.stream().map(each -> each + "\n").collect(joining());
      case Schedule.Sequence sequence ->
          sequence.parts().stream().map(GoldenTest::tree).collect(joining());
      case Schedule.Strip strip ->
          node(
              strip.grain().name().toLowerCase(Locale.ROOT)
                  + " "
                  + spans(List.of(new Span(strip.axis(), strip.width())), statements)
                  + (strip.threads() ? " threads" : ""),
              strip.body());
      case Schedule.Wavefront wavefront ->
          node("wavefront " + spans(wavefront.spans(), statements), wavefront.body());
      case Schedule.Pack pack ->
          node(
              "pack "
                  + pack.operands().stream()
                      .map(each -> each.reference().variable().name())
                      .collect(joining(", ")),
              pack.body());
      case Schedule.Jam jam ->
          node(
              "jam %s into %s, lanes %d, or else"
                  .formatted(
                      spans(jam.block(), statements), axis(jam.inner(), statements), jam.lanes()),
              jam.plain());
    };
  }

  private static String node(String head, Schedule body) {
    return head + "\n" + tree(body).indent(2);
  }

  private static String spans(List<Span> spans, List<Statement> statements) {
    return spans.stream()
        .map(
            span -> axis(span.axis(), statements) + (span.width() > 1 ? " by " + span.width() : ""))
        .collect(joining(", "));
  }

  /** Its value for each statement, or just once if they agree. */
  private static String axis(Axis axis, List<Statement> statements) {
    List<String> values = statements.stream().map(statement -> value(axis, statement)).toList();
    return values.stream().distinct().count() == 1 ? values.getFirst() : values.toString();
  }

  private static String value(Axis axis, Statement statement) {
    String sum =
        axis.loops(statement).stream()
                .map(loop ->
                    " + "
                        + axis.time(statement).coefficient(loop.dimension())
                        + "*"
                        + loop.counter().name())
                .collect(joining())
            + " + "
            + axis.time(statement).constant();
    return sum.replaceAll("\\b1\\*|^ \\+ | \\+ 0$", "").replace("+ -", "- ");
  }
}
