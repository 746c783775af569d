package dev.afina.frontend.fortran.write;

import dev.afina.frontend.Directives;
import dev.afina.ir.Expr;
import dev.afina.ir.Expr.BooleanLiteral;
import dev.afina.ir.MissedReason;
import dev.afina.ir.Node;
import dev.afina.ir.Version;
import dev.afina.transform.Build;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Prints the statements of a callee in the place of its call, as ordinary code. */
record InlinedCallPrinter(Placement placement, Version version) {
  String text() {
    if (placement.serialGuard().isPresent()) {
      throw MissedReason.DIRECTIVE_INSIDE.at(placement.nodes().getFirst().origin());
    }
    Style style = placement.style();
    List<Node> all = Build.joined(version.setup(), version.body());
    Optional<Expr> kinds = placement.guard().constant(placement.nodes(), all, style);
    Optional<Expr> test =
        Stream.concat(kinds.stream(), Stream.of(version.condition()))
            .filter(part -> !part.equals(new BooleanLiteral(true)))
            .reduce(BuildGuard::both);
    ExpressionPrinter expressions = new ExpressionPrinter(placement);
    // Printing finds the intrinsics that are needed, which decide whether there must be a block.
    String bare = statements(test, expressions, 0);
    expressions.noteKindIntrinsics(all, kinds);
    BlockConstruct block = new BlockConstruct(style, expressions, BlockConstruct.declaredBy(all));
    LineWriter lines = new LineWriter(style, 0);
    Optional<String> directive = placement.guard().directive();
    directive.ifPresent(lines::line);
    if (test.isEmpty() && directive.isEmpty()) {
      placement.original().lines().forEach(line -> lines.comment(line.strip()));
    }
    if (block.isNeeded()) {
      BlockConstruct.keepOutside(placement, lines);
      block.write(lines, () -> lines.verbatim(statements(test, expressions, 1)));
    } else {
      lines.verbatim(bare);
    }
    if (directive.isPresent()) {
      lines.line("#else");
      placement.original().lines().forEach(lines::verbatim);
      lines.line("#endif");
    }
    return lines.toString();
  }

  private String statements(Optional<Expr> test, ExpressionPrinter expressions, int depth) {
    Style style = placement.style();
    LineWriter lines = new LineWriter(style, depth);
    NodePrinter nodes = new NodePrinter(lines, expressions, style, Directives.COMPILER_HINTS);
    List<Node> body = new ArgumentKinds(placement.nodes(), style).keptIn(version.body());
    nodes.print(version.setup());
    if (test.isEmpty()) {
      nodes.print(body);
      return lines.toString();
    }
    nodes.test("if", test.get());
    lines.indented(() -> nodes.print(body));
    lines.keywords("else");
    placement.original().lines().forEach(lines::verbatim);
    lines.keywords("end if");
    return lines.toString();
  }
}
