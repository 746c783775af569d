package dev.afina.frontend.c.write;

import dev.afina.frontend.c.config.BuildTest;
import dev.afina.ir.Expr;
import dev.afina.ir.Node;
import dev.afina.ir.Operator;
import dev.afina.ir.Type;
import dev.afina.ir.Version;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Prints the build guard that keeps other builds from compiling or running new code. */
record BuildTestPrinter(BuildTest test, Lines lines) {
  /** Writes the {@code #if}, unless every build passes. */
  void open() {
    if (!test.isEmpty()) {
      List<Phrase> terms = Stream.of(test.expression().split(" && ", -1)).map(Phrase::of).toList();
      lines.addDirective(Phrase.separated(terms, " &&").between("#if ", ""));
      test.definitions().forEach(this::directive);
    }
  }

  void directive(String text) {
    lines.addDirective(Phrase.of(text));
  }

  /**
   * Ends the branch of the new code, and opens the block for the original, which all builds
   * compile.
   */
  void openFallback() {
    lines.closeBeforeElse();
    directive("#endif");
    lines.open();
  }

  /** The header of an if statement that makes the comparisons. */
  Phrase head() {
    return Phrase.separated(test.comparisons().stream().map(Phrase::of).toList(), " &&")
        .between("if (", ")");
  }

  /**
   * {@code version}, with the comparisons placed before anything else that its condition evaluates.
   */
  Version guarded(Version version) {
    List<Node> setup = new ArrayList<>(version.setup());
    Expr condition = version.condition();
    if (!setup.isEmpty()
        && setup.getFirst() instanceof Node.Declare flag
        && condition.equals(Expr.Access.of(flag.variable()))) {
      setup.set(
          0,
          new Node.Declare(
              flag.variable(),
              flag.extents(),
              flag.initial().map(this::afterComparisons),
              flag.origin()));
    } else {
      condition = afterComparisons(condition);
    }
    return new Version(version.changes(), setup, condition, version.body(), version.reassociated());
  }

  private Expr afterComparisons(Expr condition) {
    Expr all = condition;
    for (String comparison :
        Stream.concat(test.comparisons().stream(), test.sizes().stream()).toList().reversed()) {
      all =
          new Expr.Binary(
              Operator.AND, new Expr.Literal(comparison, Type.BOOLEAN), all, Type.BOOLEAN);
    }
    return all;
  }
}
