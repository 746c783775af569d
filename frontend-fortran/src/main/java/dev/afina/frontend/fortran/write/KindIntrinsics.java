package dev.afina.frontend.fortran.write;

import dev.afina.frontend.fortran.parse.Names;
import dev.afina.ir.Expr;
import dev.afina.ir.Node;
import dev.afina.transform.Uses;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Finds the intrinsics that new code calls to name or to test kinds, which a user's name may hide.
 */
final class KindIntrinsics {
  private static final Pattern CALL = Pattern.compile("(?<![\\w$%])(kind|max|digits)\\(");

  private KindIntrinsics() {}

  /** Registers with {@code expressions} the intrinsics that {@code nodes} and {@code test} need. */
  static void note(
      List<Node> nodes, Optional<Expr> test, ExpressionPrinter expressions, Style style) {
    TypeNames names = new TypeNames(style);
    Stream<String> declared =
        Block.declaredBy(nodes).stream().map(declare -> declare.variable().type().spelling());
    Stream<String> converted =
        Uses.nodes(nodes)
            .flatMap(node -> node.expressions().stream())
            .flatMap(Expr::walk)
            .filter(Expr.Cast.class::isInstance)
            .map(cast -> Names.key(names.kind(cast.type())));
    Stream.of(declared, converted, test.map(expressions::print).stream())
        .flatMap(texts -> texts)
        .flatMap(text -> CALL.matcher(text).results())
        .forEach(call -> expressions.intrinsic(call.group(1)));
  }
}
