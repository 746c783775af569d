package dev.afina.polyhedral.codegen;

import dev.afina.ir.text.Golden;
import dev.afina.polyhedral.Optimizer;
import dev.afina.polyhedral.Plan;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

class GoldenTest {
  @TestFactory
  List<DynamicTest> passes() throws IOException {
    return Golden.tests(getClass(), GoldenTest::run);
  }

  private static String run(Golden.Case given) {
    try (Optimizer optimizer = Optimizer.of(given.nest(), Duration.ofMinutes(1))) {
      return switch (given.pass()) {
        case "generate" -> given.printer().print(optimizer.version(plan(given).with(Floor.NONE)));
        case "generate-with-floor" -> given.printer().print(optimizer.version(plan(given)));
        case "footprint" -> given.printer().print(optimizer.footprint());
        default -> throw given.unknownPass();
      };
    }
  }

  private static Plan plan(Golden.Case given) {
    return Plan.parse(given.options()).orElseThrow();
  }
}
