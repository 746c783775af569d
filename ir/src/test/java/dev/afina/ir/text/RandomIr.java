package dev.afina.ir.text;

import dev.afina.ir.Effects;
import dev.afina.ir.Execution;
import dev.afina.ir.Expr;
import dev.afina.ir.Nest;
import dev.afina.ir.Node;
import dev.afina.ir.Operator;
import dev.afina.ir.Origin;
import dev.afina.ir.Overlap;
import dev.afina.ir.Reason;
import dev.afina.ir.Shape;
import dev.afina.ir.Surroundings;
import dev.afina.ir.Type;
import dev.afina.ir.Variable;
import dev.afina.ir.Version;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.Random;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Makes trees with every kind of node and attribute, and with names that are hard to print. */
final class RandomIr {
  private static final String[] NAMES = {
    "i",
    "a",
    "a",
    "i2",
    "for",
    "min",
    "i32",
    "step",
    "to",
    "vector",
    "strided",
    "reads",
    "id",
    "generated",
    "x$y",
    "a#2",
    "größe",
    "`"
  };
  private static final String[] STRINGS = {
    "", "a[", "1.5", "1.0d0", "\"", "\\n", "two\nlines\r\n", "// text", "$1 `x`", "\u2028\t "
  };
  private static final Operator[] UPDATES = {
    Operator.ADD,
    Operator.DIVIDE,
    Operator.POWER,
    Operator.SHIFT_LEFT,
    Operator.BIT_OR,
    Operator.MIN
  };

  private final Random random;
  private final Variable[] variables;

  RandomIr(long seed) {
    random = new Random(seed);
    variables = exactly(8, this::newVariable).toArray(Variable[]::new);
  }

  Nest nest() {
    return new Nest(
        exactly(1 + random.nextInt(2), () -> loop(2)),
        some(() -> new Overlap(pick(variables), pick(variables), random.nextBoolean())),
        Set.copyOf(variables()),
        new Surroundings(
            Set.copyOf(some(this::string)),
            random.nextBoolean(),
            random.nextBoolean(),
            random.nextBoolean(),
            some(() -> expr(1)),
            Set.copyOf(variables())));
  }

  Version version() {
    return new Version(some(this::string), nodes(1), expr(3), nodes(2), random.nextBoolean());
  }

  List<Node> nodes(int depth) {
    return depth < 0 ? List.of() : some(() -> node(depth - 1));
  }

  private Node node(int depth) {
    List<Expr> holes = some(() -> expr(1));
    return switch (random.nextInt(9)) {
      case 0 -> loop(depth);
      case 1 -> new Node.If(expr(2), nodes(depth), nodes(depth), origin());
      case 2 -> new Node.Continue(origin());
      case 3 -> new Node.Break();
      case 4 -> new Node.Block(nodes(depth), origin());
      case 5 -> new Node.Observe(expr(3));
      case 6 ->
          new Node.Declare(
              pick(variables), some(() -> random.nextInt(9)), maybe(expr(2)), origin());
      case 7 ->
          new Node.Opaque(
              exactly(holes.size() + 1, this::string),
              holes,
              new Effects(
                  Set.copyOf(variables()),
                  Set.copyOf(variables()),
                  Set.copyOf(some(() -> pick(Effects.Trait.values())))),
              new Reason(origin(), string(), string()));
      default ->
          new Node.Assign(
              random.nextBoolean() ? access(2) : new Expr.Parenthesized(access(1)),
              maybe(pick(UPDATES)),
              expr(4),
              origin());
    };
  }

  private Node.Loop loop(int depth) {
    Execution execution =
        new Execution(
            pick(Execution.Threads.values()),
            random.nextBoolean(),
            variables(),
            variables(),
            some(() -> new Execution.Reduction(pick(Operator.values()), pick(variables))),
            pick(OptionalInt.empty(), OptionalInt.of(8)));
    return new Node.Loop(
        pick(variables),
        expr(1),
        pick(Node.Bound.values()),
        expr(2),
        expr(1),
        nodes(depth),
        pick(execution, Execution.IN_ORDER),
        origin());
  }

  private Expr expr(int depth) {
    Supplier<Expr> inner = () -> expr(depth - 1);
    return switch (random.nextInt(depth <= 0 ? 3 : 15)) {
      case 0 -> new Expr.IntegerLiteral(pick(0L, 1L, -7L, Long.MIN_VALUE, Long.MAX_VALUE), type());
      case 1 -> new Expr.BooleanLiteral(random.nextBoolean());
      case 2 -> new Expr.Literal(string(), type());
      case 3 -> access(depth);
      case 4, 5 -> new Expr.Unary(pick(Expr.Prefix.values()), inner.get(), type());
      case 6 -> new Expr.Conditional(inner.get(), inner.get(), inner.get(), type());
      case 7 -> new Expr.Cast(inner.get(), type());
      case 8 -> new Expr.Call(pick(NAMES), some(inner), type());
      case 9 -> new Expr.Parenthesized(inner.get());
      case 10 -> {
        List<Expr> arguments = some(inner);
        yield new Expr.Macro(inner.get(), exactly(arguments.size() + 1, this::string), arguments);
      }
      case 11 -> new Expr.Disjoint(access(0), access(0), access(0), access(0));
      default -> {
        // An operation of its default type is the one that may go without parentheses.
        Operator operator = pick(Operator.values());
        List<Expr> sides = exactly(2, inner);
        Type usual = Syntax.defaultType(operator, sides);
        yield new Expr.Binary(operator, sides.get(0), sides.get(1), pick(usual, usual, type()));
      }
    };
  }

  private Expr.Access access(int depth) {
    Variable variable = pick(variables);
    return new Expr.Access(variable, exactly(variable.rank(), () -> expr(depth - 1)));
  }

  private Variable newVariable() {
    String name = pick(NAMES);
    Shape shape =
        new Shape(
            random.nextInt(3),
            random.nextBoolean(),
            random.nextInt(2),
            random.nextBoolean(),
            random.nextBoolean());
    Variable.Home home = pick(Variable.Home.values());
    List<String> spelling =
        pick(
            Syntax.defaultSpelling(name, shape, home),
            List.of(),
            exactly(shape.rank() + 1, this::string));
    return new Variable(
        random.nextInt(),
        name,
        type(),
        shape,
        home,
        spelling,
        pick(OptionalLong.empty(), OptionalLong.of(-3)));
  }

  private Type type() {
    return pick(
        Type.INT,
        Type.DOUBLE,
        Type.BOOLEAN,
        new Type(pick(Type.Kind.values()), pick(8, 32, 80, 128), string()));
  }

  private Origin origin() {
    return pick(Origin.GENERATED, new Origin(string(), random.nextInt(9), random.nextInt(9) - 1));
  }

  private List<Variable> variables() {
    return some(() -> pick(variables));
  }

  private String string() {
    return pick(STRINGS);
  }

  private <T> Optional<T> maybe(T value) {
    return random.nextBoolean() ? Optional.of(value) : Optional.empty();
  }

  private <T> List<T> some(Supplier<T> item) {
    return exactly(random.nextInt(4), item);
  }

  private static <T> List<T> exactly(int count, Supplier<T> item) {
    return Stream.generate(item).limit(count).toList();
  }

  @SafeVarargs
  private <T> T pick(T... choices) {
    return choices[random.nextInt(choices.length)];
  }
}
