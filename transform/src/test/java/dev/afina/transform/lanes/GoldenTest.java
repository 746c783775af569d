package dev.afina.transform.lanes;

import dev.afina.ir.Expr;
import dev.afina.ir.Nest;
import dev.afina.ir.Version;
import dev.afina.ir.text.Golden;
import dev.afina.ir.text.IrPrinter;
import dev.afina.transform.NameGenerator;
import dev.afina.transform.bounds.IntegerExprs;
import dev.afina.transform.program.LiveSections;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

class GoldenTest {
  @TestFactory
  List<DynamicTest> passes() throws IOException {
    return Golden.tests(getClass(), GoldenTest::run);
  }

  private static String run(Golden.Case given) {
    Nest nest = PartialEvaluation.of(given.nest()).nest();
    IrPrinter printer = given.printer();
    LaneChoices choices =
        new LaneChoices(
            0,
            8,
            given.words().contains("packed"),
            false,
            given.words().contains("specialized"),
            false,
            given.words().contains("rows") ? 2 : 0,
            LiveSections.UNKNOWN);
    return switch (given.pass()) {
      case "evaluate" -> printer.print(nest);
      case "lanes" ->
          LaneVectorizer.apply(nest, choices, new NameGenerator(nest))
              .map(lanes ->
                  new Version(
                      lanes.changes(),
                      List.of(),
                      lanes.requirements().stream()
                          .reduce(IntegerExprs::and)
                          .orElse(new Expr.BooleanLiteral(true)),
                      lanes.body()))
              .map(printer::print)
              .orElse("no lanes");
      default -> throw given.unknownPass();
    };
  }
}
