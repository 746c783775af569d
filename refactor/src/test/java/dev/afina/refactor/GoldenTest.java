package dev.afina.refactor;

import dev.afina.ir.Replacement;
import dev.afina.ir.text.Golden;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

class GoldenTest {
  @TestFactory
  List<DynamicTest> refactorings() throws IOException {
    return Golden.tests(getClass(), GoldenTest::run);
  }

  private static String run(Golden.Case given) {
    try (RefactoringDriver driver = new RefactoringDriver(given.nest(), Duration.ofMinutes(1))) {
      Replacement replacement = driver.apply(refactoring(given));
      return "// " + replacement.summary() + "\n" + given.printer().print(replacement.nodes());
    }
  }

  private static NestRefactoring refactoring(Golden.Case given) {
    return switch (given.pass()) {
      case "fission" -> new Fission();
      case "fuse" -> new Fuse();
      case "hoist" -> new Hoist();
      case "interchange" -> new Interchange(given.words());
      case "parallelize" -> new Parallelize();
      case "reverse" -> new Reverse();
      case "scalar-replace" -> new ScalarReplace();
      case "skew" -> new Skew(given.number(0));
      case "tile" -> new Tile(given.number(0));
      case "unroll" -> new Unroll(given.number(0));
      case "unroll-and-jam" ->
          new UnrollAndJam(given.words().stream().map(Integer::valueOf).toList());
      case "unroll-fully" -> new UnrollFully();
      case "unswitch" -> new Unswitch();
      default -> throw given.unknownPass();
    };
  }
}
