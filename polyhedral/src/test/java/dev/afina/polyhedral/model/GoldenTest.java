package dev.afina.polyhedral.model;

import static java.util.stream.Collectors.joining;

import dev.afina.ir.Type;
import dev.afina.ir.text.Golden;
import dev.afina.ir.text.IrPrinter;
import dev.afina.polyhedral.isl.IntegerSet;
import dev.afina.polyhedral.isl.Isl;
import dev.afina.polyhedral.term.Affine;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.OptionalLong;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

class GoldenTest {
  @TestFactory
  List<DynamicTest> passes() throws IOException {
    return Golden.tests(
        getClass(),
        given -> {
          try (Isl isl = new Isl(Duration.ofMinutes(1))) {
            return isl.scoped(
                () -> describe(run(given, Model.of(given.nest(), isl)), given.printer()));
          }
        });
  }

  private static Model run(Golden.Case given, Model model) {
    return switch (given.pass()) {
      case "dependences" -> model;
      case "commute-integers" -> model.commuting(Type::isInteger);
      case "expand-arrays" -> model.withWorkArraysExpanded();
      case "split-index-sets" -> IndexSetSplitting.apply(model).orElseThrow();
      default -> throw given.unknownPass();
    };
  }

  private static String describe(Model model, IrPrinter printer) {
    StringBuilder text = new StringBuilder();
    for (Statement statement : model.statements()) {
      String counters =
          statement.space().loops().stream()
              .map(loop -> loop.counter().name())
              .collect(joining(", "));
      text.append(
          "%s(%s):\n%s".formatted(statement, counters, printer.print(statement.body()).indent(2)));
    }
    for (Dependence dependence : model.dependences()) {
      String distances =
          dependence.source().space().loops().stream()
              .takeWhile(dependence.sink().space().loops()::contains)
              .map(loop -> distance(dependence, loop))
              .collect(joining(", "));
      text.append(
          "%s -> %s on %s, distance (%s)%s\n"
              .formatted(
                  dependence.source(),
                  dependence.sink(),
                  dependence.variable().name(),
                  distances,
                  dependence.commutes() ? ", commutes" : ""));
    }
    return text.toString();
  }

  /** A number, or a range such as {@code 1..} whose missing end is unbounded. */
  private static String distance(Dependence dependence, SourceLoop loop) {
    IntegerSet values =
        dependence
            .pairs()
            .and(Affine.of("d").equalTo(dependence.distance(_ -> loop.time())))
            .projectedOnto("d");
    String least = end(values.minimum("d"));
    String greatest = end(values.maximum("d"));
    return least.equals(greatest) && !least.isEmpty() ? least : least + ".." + greatest;
  }

  private static String end(OptionalLong value) {
    return value.isPresent() ? Long.toString(value.getAsLong()) : "";
  }
}
