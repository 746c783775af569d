package dev.afina.transform.bounds;

import dev.afina.ir.Nest;
import dev.afina.ir.Node;
import dev.afina.ir.text.Golden;
import dev.afina.ir.text.IrPrinter;
import dev.afina.transform.NameGenerator;
import dev.afina.transform.Uses;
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
    Nest nest = given.nest();
    IrPrinter printer = given.printer();
    LoopRange range = new LoopRange(nest.root());
    return switch (given.pass()) {
      case "truncate" -> printer.print(Truncation.apply(nest.nodes()));
      case "inspect" ->
          printer.print(
              new AddressRanges(nest.nodes(), nest.overlaps(), Uses.changed(nest.nodes()))
                  .tests(new Node.Break()));
      case "range" ->
          "entered: %s\nlast: %s\nexit: %s"
              .formatted(
                  printer.print(range.entered()),
                  printer.print(range.last()),
                  printer.print(range.exit()));
      case "split" -> {
        boolean live = nest.liveAfter().contains(nest.root().counter());
        RemainderSplit split = new RemainderSplit(range, given.number(0), nest.surroundings());
        yield printer.print(
            split.into(List.of(), nest.root().body(), live, new NameGenerator(nest)));
      }
      case "merge" -> {
        List<Node> bodies = nest.loops().stream().flatMap(loop -> loop.body().stream()).toList();
        yield printer.print(
            LoopMerger.merge(
                nest.loops(), shared -> List.of(shared.withBody(bodies)), new NameGenerator(nest)));
      }
      case "substitute-inductions" -> printer.print(InductionVariables.apply(nest).nodes());
      default -> throw given.unknownPass();
    };
  }
}
