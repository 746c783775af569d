package dev.afina.ir.text;

import dev.afina.ir.Expr;
import dev.afina.ir.Expr.Access;
import dev.afina.ir.Operator;
import dev.afina.ir.Origin;
import dev.afina.ir.Type;
import dev.afina.ir.Variable;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Reads types and expressions, over the {@code variables} that are declared so far, by label. */
record ExprParser(Lexer lexer, Map<Label, Variable> variables) {
  /** A variable's name, and the number that tells it from others with that name. */
  record Label(String name, int number) {
    @Override
    public String toString() {
      return number == 1 ? name : name + "#" + number;
    }
  }

  /** Text with expressions in it, as in {@code "f(", i, ")"}. */
  record Template(List<String> pieces, List<Expr> holes) {}

  Label label() {
    return new Label(lexer.name(), lexer.accept("#") ? lexer.smallNumber(1) : 1);
  }

  Variable variable() {
    Origin origin = lexer.origin();
    Label label = label();
    Variable variable = variables.get(label);
    if (variable == null) {
      throw new SyntaxError(origin, label + " is not declared; add a line such as 'var x: f64'");
    }
    return variable;
  }

  Type type() {
    if (!Syntax.TYPE.matcher(lexer.peek(0)).matches()) {
      throw lexer.expected("a type such as i32 or f64");
    }
    String word = lexer.take();
    return new Type(
        Stream.of(Type.Kind.values())
            .filter(kind -> Syntax.letter(kind) == word.charAt(0))
            .findFirst()
            .orElseThrow(),
        word.equals("bool") ? Type.BOOLEAN.bits() : Integer.parseInt(word.substring(1)),
        lexer.peek(0).startsWith("\"") ? lexer.string() : "");
  }

  Optional<Operator> operator() {
    return lexer.accept(Operator.values(), operator -> Syntax.symbol(operator).text());
  }

  /** Reads through the closing parenthesis. */
  Template template() {
    Template template = new Template(new ArrayList<>(List.of(lexer.string())), new ArrayList<>());
    while (!lexer.accept(")")) {
      lexer.expect(",");
      template.holes().add(expr());
      lexer.expect(",");
      template.pieces().add(lexer.string());
    }
    return template;
  }

  Expr expr() {
    return infix(1);
  }

  /** Operands joined from the left, by operators with a precedence of at least {@code least}. */
  private Expr infix(int least) {
    Expr left = operand();
    while (atInfix(least)) {
      Operator operator = operator().orElseThrow();
      left = binary(operator, List.of(left, infix(Syntax.symbol(operator).precedence() + 1)));
    }
    return left;
  }

  private boolean atInfix(int least) {
    return Stream.of(Operator.values())
        .map(Syntax::symbol)
        .anyMatch(symbol -> symbol.precedence() >= least && symbol.text().equals(lexer.peek(0)));
  }

  private static Expr binary(Operator operator, List<Expr> operands) {
    return new Expr.Binary(
        operator, operands.get(0), operands.get(1), Syntax.defaultType(operator, operands));
  }

  /** An expression without an infix operator at its top. */
  Expr operand() {
    Optional<Expr.Prefix> prefix =
        lexer.atNumber() ? Optional.empty() : lexer.accept(Expr.Prefix.values(), Syntax::symbol);
    if (prefix.isPresent()) {
      Expr operand = operand();
      return new Expr.Unary(prefix.get(), operand, Syntax.defaultType(prefix.get(), operand));
    }
    Expr primary = primary();
    Origin origin = lexer.origin();
    return lexer.accept(":") ? retyped(primary, type(), origin) : primary;
  }

  private Expr primary() {
    String word = lexer.peek(0);
    if (lexer.atNumber()) {
      long value = lexer.number();
      return new Expr.IntegerLiteral(value, Syntax.defaultType(value));
    } else if (Syntax.REAL.matcher(word).matches()) {
      return new Expr.Literal(lexer.take(), Type.DOUBLE);
    } else if (Syntax.TYPE.matcher(word).matches()) {
      Type type = type();
      return new Expr.Cast(arguments(1).get(0), type);
    } else if (lexer.atName() && lexer.peek(1).equals("(")) {
      String function = lexer.name();
      List<Expr> arguments = lexer.list("(", this::expr, ")");
      return new Expr.Call(function, arguments, Syntax.widest(arguments));
    } else if (lexer.atName()) {
      return access();
    } else if (word.equals("(")) {
      return arguments(1).get(0);
    } else if (lexer.accept("true") || lexer.accept("false")) {
      return new Expr.BooleanLiteral(word.equals("true"));
    } else if (lexer.accept("literal")) {
      return new Expr.Literal(lexer.list(1, lexer::string).get(0), Type.DOUBLE);
    } else if (lexer.accept("paren")) {
      return new Expr.Parenthesized(arguments(1).get(0));
    } else if (lexer.accept("select")) {
      List<Expr> parts = arguments(3);
      return new Expr.Conditional(
          parts.get(0), parts.get(1), parts.get(2), Syntax.widest(parts.subList(1, 3)));
    } else if (lexer.accept("disjoint")) {
      List<Access> ends = lexer.list(4, this::access);
      return new Expr.Disjoint(ends.get(0), ends.get(1), ends.get(2), ends.get(3));
    } else if (lexer.accept("macro")) {
      lexer.expect("(");
      Expr meaning = expr();
      lexer.expect(",");
      Template template = template();
      return new Expr.Macro(meaning, template.pieces(), template.holes());
    } else if (Syntax.WORD.matcher(word).matches() && atInfix(Syntax.CALL_LIKE)) {
      return binary(operator().orElseThrow(), arguments(2));
    }
    throw lexer.expected("an expression");
  }

  private List<Expr> arguments(int count) {
    return lexer.list(count, this::expr);
  }

  private Access access() {
    Origin origin = lexer.origin();
    Variable variable = variable();
    List<Expr> subscripts = new ArrayList<>();
    while (lexer.accept("[")) {
      subscripts.add(expr());
      lexer.expect("]");
    }
    if (subscripts.size() != variable.rank()) {
      throw new SyntaxError(
          origin,
          "%s has rank %d, but %d subscripts"
              .formatted(variable.name(), variable.rank(), subscripts.size()));
    }
    return new Access(variable, subscripts);
  }

  private static Expr retyped(Expr expr, Type type, Origin origin) {
    if (expr instanceof Expr.IntegerLiteral literal) {
      return new Expr.IntegerLiteral(literal.value(), type);
    } else if (expr instanceof Expr.Literal literal) {
      return new Expr.Literal(literal.text(), type);
    } else if (expr instanceof Expr.Unary unary) {
      return new Expr.Unary(unary.operator(), unary.operand(), type);
    } else if (expr instanceof Expr.Binary binary) {
      return new Expr.Binary(binary.operator(), binary.left(), binary.right(), type);
    } else if (expr instanceof Expr.Conditional choice) {
      return new Expr.Conditional(choice.condition(), choice.whenTrue(), choice.whenFalse(), type);
    } else if (expr instanceof Expr.Call call) {
      return new Expr.Call(call.function(), call.arguments(), type);
    }
    throw new SyntaxError(origin, "this expression has a type of its own; convert it as in i64(x)");
  }
}
