package dev.afina.polyhedral.isl;

import dev.afina.polyhedral.term.Affine;
import dev.afina.polyhedral.term.Operation;
import dev.afina.polyhedral.term.Operation.Kind;
import dev.afina.polyhedral.term.Term;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Writes a condition as isl reads it. Whatever is not affine becomes an existential variable. */
final class SetSyntax {
  private final List<String> existentials = new ArrayList<>();
  private final List<String> definitions = new ArrayList<>();

  private SetSyntax() {}

  static String of(Term condition) {
    SetSyntax syntax = new SetSyntax();
    String formula = syntax.condition(condition);
    if (!syntax.existentials.isEmpty()) {
      formula =
          "exists (%s : %s and %s)"
              .formatted(
                  String.join(", ", syntax.existentials),
                  String.join(" and ", syntax.definitions),
                  formula);
    }
    String names = condition.names().distinct().collect(Collectors.joining(", "));
    return "[" + names + "] -> { : " + formula + " }";
  }

  private String condition(Term term) {
    if (!(term instanceof Operation operation)) {
      return "(" + text(value(term)) + " != 0)";
    }
    return switch (operation.kind()) {
      case AND -> joined(operation, " and ", "true");
      case OR -> joined(operation, " or ", "false");
      case NOT -> "(not " + condition(operation.operand(0)) + ")";
      case EQUAL -> compare(operation.operand(0), " = ", operation.operand(1));
      case AT_MOST -> atMost(operation.operand(0), operation.operand(1));
      case BELOW -> atMost(operation.operand(0).plus(1), operation.operand(1));
      default -> condition(value(term));
    };
  }

  // max(a, b) <= min(c, d) is a conjunction, and needs no new variable.
  private String atMost(Term left, Term right) {
    return left.parts(Kind.MAX).stream()
        .flatMap(low -> right.parts(Kind.MIN).stream().map(high -> compare(low, " <= ", high)))
        .collect(Collectors.joining(" and ", "(", ")"));
  }

  private String compare(Term left, String relation, Term right) {
    return "(" + text(value(left)) + relation + text(value(right)) + ")";
  }

  private String joined(Operation operation, String connective, String empty) {
    List<String> parts = operation.operands().stream().map(this::condition).toList();
    return "(" + (parts.isEmpty() ? empty : String.join(connective, parts)) + ")";
  }

  private Affine value(Term term) {
    return switch (term) {
      case Affine affine -> affine;
      case Operation operation -> value(operation);
    };
  }

  private Affine value(Operation operation) {
    List<Term> operands = operation.operands();
    return switch (operation.kind()) {
      case ADD -> value(operands.get(0)).add(value(operands.get(1)));
      case MULTIPLY -> value(operands.get(0)).times(operation.constant());
      case MIN ->
          operands.stream()
              .map(this::value)
              .reduce((a, b) -> select(a.atMost(b), a, b))
              .orElseThrow();
      case MAX ->
          operands.stream()
              .map(this::value)
              .reduce((a, b) -> select(a.atLeast(b), a, b))
              .orElseThrow();
      case FLOOR_DIVIDE -> floor(value(operands.get(0)), operation.constant());
      case DIVIDE -> quotient(value(operands.get(0)), operation.constant());
      case REMAINDER -> remainder(value(operands.get(0)), operation.constant());
      case SELECT -> select(operands.get(0), value(operands.get(1)), value(operands.get(2)));
      case AND, OR, NOT, EQUAL, AT_MOST, BELOW -> select(operation, Affine.of(1), Affine.ZERO);
    };
  }

  private Affine remainder(Affine dividend, long divisor) {
    return dividend.add(quotient(dividend, divisor).times(-divisor));
  }

  private Affine quotient(Affine dividend, long divisor) {
    return select(
        dividend.atLeast(Affine.ZERO),
        floor(dividend, divisor),
        floor(dividend.times(-1), divisor).times(-1));
  }

  private Affine floor(Affine dividend, long divisor) {
    return define(
        result -> dividend.between(result.times(divisor), result.times(divisor).plus(divisor - 1)));
  }

  private Affine select(Term condition, Affine whenTrue, Affine whenFalse) {
    return define(result ->
        condition
            .and(result.equalTo(whenTrue))
            .or(condition.negate().and(result.equalTo(whenFalse))));
  }

  private Affine define(Function<Affine, Term> definition) {
    String name = "exists_" + existentials.size();
    existentials.add(name);
    definitions.add(condition(definition.apply(Affine.of(name))));
    return Affine.of(name);
  }

  private static String text(Affine affine) {
    StringBuilder text = new StringBuilder().append(affine.constant());
    affine
        .coefficients()
        .forEach((name, coefficient) ->
            text.append(coefficient < 0 ? " - " : " + ")
                .append(coefficient < 0 ? -coefficient : coefficient)
                .append('*')
                .append(name));
    return text.toString();
  }
}
