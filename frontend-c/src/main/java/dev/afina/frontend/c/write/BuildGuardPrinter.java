package dev.afina.frontend.c.write;

import dev.afina.frontend.c.guard.BuildGuard;
import dev.afina.ir.Expr;
import dev.afina.ir.Node;
import dev.afina.ir.Operator;
import dev.afina.ir.Type;
import dev.afina.ir.Version;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Prints the build guard that keeps other builds from compiling or running new code. */
record BuildGuardPrinter(BuildGuard guard, LineWriter lines) {
  /** Writes the {@code #if}, unless every build passes. */
  void open() {
    if (!guard.isEmpty()) {
      List<Doc> terms = Stream.of(guard.expression().split(" && ", -1)).map(Doc::of).toList();
      lines.addDirective(Doc.separated(terms, " &&").between("#if ", ""));
      guard.definitions().forEach(this::directive);
    }
  }

  void directive(String text) {
    lines.addDirective(Doc.of(text));
  }

  /** Ends the branch of the new code, and opens the original's block, which all builds compile. */
  void openFallback() {
    lines.closeBeforeElse();
    directive("#endif");
    lines.open();
  }

  /** The header of an if statement that makes the comparisons. */
  Doc head() {
    return Doc.separated(guard.comparisons().stream().map(Doc::of).toList(), " &&")
        .between("if (", ")");
  }

  /** {@code version}, with a condition that makes the comparisons before anything else. */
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
        Stream.concat(guard.comparisons().stream(), guard.sizes().stream()).toList().reversed()) {
      all =
          new Expr.Binary(
              Operator.AND, new Expr.Literal(comparison, Type.BOOLEAN), all, Type.BOOLEAN);
    }
    return all;
  }
}
