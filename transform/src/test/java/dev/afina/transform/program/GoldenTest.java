package dev.afina.transform.program;

import dev.afina.ir.Nest;
import dev.afina.ir.Variable;
import dev.afina.ir.text.Golden;
import dev.afina.transform.Uses;
import dev.afina.transform.lanes.PartialEvaluation;
import java.io.IOException;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

class GoldenTest {
  @TestFactory
  List<DynamicTest> passes() throws IOException {
    return Golden.tests(getClass(), GoldenTest::run);
  }

  private static String run(Golden.Case given) {
    if (!given.pass().equals("sections")) {
      throw given.unknownPass();
    }
    Nest nest = PartialEvaluation.of(given.nest()).nest();
    Variable array =
        Uses.variables(nest.nodes()).stream()
            .filter(each -> each.name().equals("s"))
            .findFirst()
            .orElseThrow();
    LargeSizes sizes = new LargeSizes(size -> given.words().contains(given.printer().print(size)));
    SectionFlow flow = SectionFlow.of(array, nest, sizes);
    return Stream.of(
            flow.written().stream().map(section -> "written " + section),
            flow.exposed().stream().map(section -> "exposed " + section),
            sizes.conditions().stream().map(condition -> "if " + given.printer().print(condition)))
        .flatMap(lines -> lines)
        .collect(Collectors.joining("\n"));
  }
}
