package dev.afina.frontend.c.write;

import dev.afina.frontend.c.parse.ParsedFile;
import dev.afina.frontend.c.parse.Syntax;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.eclipse.cdt.core.dom.ast.IASTArraySubscriptExpression;
import org.eclipse.cdt.core.dom.ast.IASTBinaryExpression;
import org.eclipse.cdt.core.dom.ast.IASTForStatement;
import org.eclipse.cdt.core.dom.ast.IASTNode;

/** Where the author puts no blanks around operators. */
record Spacing(boolean tightInSubscripts, boolean tightInHeads, boolean tightElsewhere) {
  private static final int LARGEST_SAMPLE = 300;
  private static final Pattern OPERATOR =
      Pattern.compile("(?<=[\\w)\\]]) ([-+*/%<>]=?|=) (?=[\\w(])");

  /** The spacing in {@code nest}, or in its function where the nest has no example. */
  static Spacing of(ParsedFile file, IASTForStatement nest) {
    IASTNode function = Syntax.functionOf(nest);
    Predicate<IASTNode> inSubscript = Spacing::isInSubscript;
    Predicate<IASTNode> inHead = node -> node.getParent() instanceof IASTForStatement;
    boolean inHeads = isTight(file, nest, inHead).orElse(false);
    Predicate<IASTNode> inBody = inSubscript.or(inHead).negate();
    // Prefer operators to assignments: many who write a+b still put blanks around "=".
    boolean elsewhere =
        isTight(file, nest, inBody.and(node -> Syntax.target(node).isEmpty()))
            .or(() -> isTight(file, nest, inBody))
            .orElse(inHeads);
    return new Spacing(
        isTight(file, nest, inSubscript)
            .or(() -> isTight(file, function, inSubscript))
            .orElse(elsewhere),
        inHeads,
        elsewhere);
  }

  static boolean isInSubscript(IASTNode node) {
    return Syntax.outwards(node)
        .anyMatch(
            part -> IASTArraySubscriptExpression.SUBSCRIPT.equals(part.getPropertyInParent()));
  }

  /** Takes a vote of the operators, without products: many who write a + b also write a*b. */
  private static Optional<Boolean> isTight(
      ParsedFile file, IASTNode sample, Predicate<IASTNode> where) {
    List<Boolean> votes =
        Syntax.findFirst(sample, IASTBinaryExpression.class, LARGEST_SAMPLE).stream()
            .filter(binary ->
                binary.isPartOfTranslationUnitFile()
                    && binary.getOperator() >= IASTBinaryExpression.op_plus
                    && Syntax.end(binary.getOperand1()) < Syntax.start(binary.getOperand2())
                    && where.test(binary))
            .map(binary ->
                !Character.isWhitespace(file.text().charAt(Syntax.end(binary.getOperand1()))))
            .toList();
    return votes.isEmpty()
        ? Optional.empty()
        : Optional.of(2 * Collections.frequency(votes, true) > votes.size());
  }

  /**
   * {@code printed} with the author's spacing.
   *
   * @param isTight whether operators outside subscripts get no blanks
   */
  String applied(String printed, boolean isTight) {
    return OPERATOR
        .matcher(printed)
        .replaceAll(operator -> {
          String before = printed.substring(0, operator.start());
          boolean inSubscript = before.replace("[", "").length() < before.replace("]", "").length();
          // After a hexadecimal "e", a sign would be lexed as part of the number.
          boolean joins = before.matches("(?s).*\\b0[xX]\\w*[eE]");
          return operator.group((inSubscript ? tightInSubscripts : isTight) && !joins ? 1 : 0);
        });
  }
}
