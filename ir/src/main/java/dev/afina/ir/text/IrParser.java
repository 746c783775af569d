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
import dev.afina.ir.Variable.Home;
import dev.afina.ir.Version;
import dev.afina.ir.text.ExprParser.Label;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Reads the text that {@link IrPrinter} writes. A node without {@code @} has its place in the text
 * as its origin. Each method throws {@link SyntaxError} for a text that is not valid.
 */
public final class IrParser {
  private final Lexer lexer;
  private final ExprParser exprs;

  private IrParser(String file, String text) {
    lexer = new Lexer(file, text);
    exprs = new ExprParser(lexer, new HashMap<>());
  }

  public static Nest nest(String file, String text) {
    return new IrParser(file, text).whole(IrParser::nest);
  }

  public static Version version(String file, String text) {
    return new IrParser(file, text).whole(IrParser::version);
  }

  public static List<Node> nodes(String file, String text) {
    return new IrParser(file, text).whole(parser -> parser.nodesUntil(""));
  }

  private <T> T whole(Function<IrParser, T> item) {
    while (lexer.accept("var")) {
      declaration();
    }
    T result = item.apply(this);
    lexer.expect("");
    return result;
  }

  private void declaration() {
    Origin origin = lexer.origin();
    List<Label> labels = new ArrayList<>();
    do {
      labels.add(exprs.label());
    } while (lexer.accept(","));
    lexer.expect(":");
    Type type = exprs.type();
    int rank = 0;
    for (; lexer.accept("["); rank++) {
      lexer.expect("]");
    }
    boolean columnMajor = lexer.accept("column_major");
    int pointers = attribute("pointers", () -> lexer.smallNumber(0)).orElse(0);
    Shape shape =
        new Shape(rank, columnMajor, pointers, lexer.accept("strided"), lexer.accept("computed"));
    Home home = attribute("home", () -> word(Home.values())).orElse(Home.OUTSIDE);
    Optional<List<String>> spelling =
        at("spelled") ? Optional.of(attributes("spelled", lexer::string)) : Optional.empty();
    OptionalLong value =
        attribute("value", lexer::number).stream().mapToLong(Long::longValue).findAny();
    Optional<Integer> id = attribute("id", () -> lexer.smallNumber(Integer.MIN_VALUE));
    if (spelling
        .filter(pieces -> !pieces.isEmpty() && pieces.size() != shape.rank() + 1)
        .isPresent()) {
      throw new SyntaxError(origin, "spelled() needs one string more than the rank, or none");
    }
    for (Label label : labels) {
      Variable variable =
          new Variable(
              id.orElse(exprs.variables().size() + 1),
              label.name(),
              type,
              shape,
              home,
              spelling.orElse(Syntax.defaultSpelling(label.name(), shape, home)),
              value);
      if (exprs.variables().putIfAbsent(label, variable) != null) {
        throw new SyntaxError(origin, label + " is declared twice; number the second, as in x#2");
      }
    }
  }

  private Nest nest() {
    Origin origin = lexer.origin();
    lexer.expect("nest");
    Set<Variable> live = Set.copyOf(attributes("live", exprs::variable));
    List<Overlap> overlaps = new ArrayList<>();
    while (at("overlap") || at("untestable_overlap")) {
      boolean testable = lexer.take().equals("overlap");
      List<Variable> pair = lexer.list(2, exprs::variable);
      overlaps.add(new Overlap(pair.get(0), pair.get(1), testable));
    }
    Surroundings surroundings =
        new Surroundings(
            Set.copyOf(attributes("taken", lexer::string)),
            !lexer.accept("no_threads"),
            !lexer.accept("no_short_circuit"),
            !lexer.accept("bounds_once"),
            attributes("premises", exprs::expr),
            Set.copyOf(attributes("dead", exprs::variable)));
    List<Node> loops = braced();
    if (loops.isEmpty() || !loops.stream().allMatch(Node.Loop.class::isInstance)) {
      throw new SyntaxError(origin, "a nest holds one or more loops, and nothing beside them");
    }
    return new Nest(
        loops.stream().map(Node.Loop.class::cast).toList(), overlaps, live, surroundings);
  }

  private Version version() {
    lexer.expect("version");
    List<String> changes = attributes("changes", lexer::string);
    boolean reassociated = lexer.accept("reassociated");
    List<Node> setup = lexer.accept("setup") ? braced() : List.of();
    lexer.expect("if");
    return new Version(changes, setup, exprs.expr(), braced(), reassociated);
  }

  private List<Node> braced() {
    lexer.expect("{");
    List<Node> nodes = nodesUntil("}");
    lexer.expect("}");
    return nodes;
  }

  private List<Node> nodesUntil(String end) {
    List<Node> nodes = new ArrayList<>();
    while (!lexer.peek(0).equals(end) && !lexer.peek(0).isEmpty()) {
      nodes.add(node(origin()));
    }
    return nodes;
  }

  private Origin origin() {
    if (!lexer.accept("@")) {
      return lexer.origin();
    }
    if (lexer.accept("generated")) {
      return Origin.GENERATED;
    }
    String file = lexer.string();
    lexer.expect(":");
    int line = lexer.smallNumber(0);
    lexer.expect(":");
    return new Origin(file, line, lexer.smallNumber(-1));
  }

  private Node node(Origin origin) {
    if (lexer.accept("for")) {
      return loop(origin);
    } else if (lexer.accept("if")) {
      return new Node.If(
          exprs.expr(), braced(), lexer.accept("else") ? braced() : List.of(), origin);
    } else if (lexer.accept("declare")) {
      return new Node.Declare(
          exprs.variable(),
          lexer.peek(0).equals("[") ? lexer.list("[", () -> lexer.smallNumber(0), "]") : List.of(),
          lexer.accept("=") ? Optional.of(exprs.expr()) : Optional.empty(),
          origin);
    } else if (lexer.accept("opaque")) {
      return opaque(origin);
    } else if (lexer.accept("block")) {
      return new Node.Block(braced(), origin);
    } else if (lexer.accept("observe")) {
      return new Node.Observe(exprs.expr());
    } else if (lexer.accept("continue")) {
      return new Node.Continue(origin);
    } else if (lexer.accept("break")) {
      return new Node.Break();
    }
    return assignment(origin);
  }

  private Node assignment(Origin origin) {
    SyntaxError notATarget = lexer.expected("a statement");
    Expr target = exprs.operand();
    if (!(target.bare() instanceof Expr.Access)) {
      throw notATarget;
    }
    Optional<Operator> update = exprs.operator();
    lexer.expect("=");
    return new Node.Assign(target, update, exprs.expr(), origin);
  }

  private Node loop(Origin origin) {
    Variable counter = exprs.variable();
    lexer.expect("=");
    Expr first = exprs.expr();
    Node.Bound bound = word(Node.Bound.values());
    Expr limit = exprs.expr();
    Expr step = lexer.accept("step") ? exprs.expr() : new Expr.IntegerLiteral(1, Type.INT);
    Execution.Threads threads =
        attribute("threads", () -> word(Execution.Threads.values())).orElse(Execution.Threads.NONE);
    boolean vector = lexer.accept("vector");
    OptionalInt lanes =
        attribute("lanes", () -> lexer.smallNumber(1)).stream()
            .mapToInt(Integer::intValue)
            .findAny();
    Execution execution =
        new Execution(
            threads,
            vector,
            attributes("private", exprs::variable),
            attributes("last_private", exprs::variable),
            attributes("reduction", this::reduction),
            lanes);
    return new Node.Loop(counter, first, bound, limit, step, braced(), execution, origin);
  }

  private Execution.Reduction reduction() {
    return new Execution.Reduction(
        exprs.operator().orElseThrow(() -> lexer.expected("an operator")), exprs.variable());
  }

  private Node opaque(Origin origin) {
    lexer.expect("(");
    ExprParser.Template template = exprs.template();
    Effects effects =
        new Effects(
            Set.copyOf(attributes("reads", exprs::variable)),
            Set.copyOf(attributes("writes", exprs::variable)),
            Set.copyOf(attributes("traits", () -> word(Effects.Trait.values()))));
    lexer.expect("reason");
    List<String> why = lexer.list(2, lexer::string);
    return new Node.Opaque(
        template.pieces(), template.holes(), effects, new Reason(origin, why.get(0), why.get(1)));
  }

  private <T extends Enum<T>> T word(T[] choices) {
    return lexer
        .accept(choices, Syntax::word)
        .orElseThrow(
            () -> lexer.expected("one of " + Stream.of(choices).map(Syntax::word).toList()));
  }

  private boolean at(String attribute) {
    return lexer.peek(0).equals(attribute) && lexer.peek(1).equals("(");
  }

  /** {@code word(item)}, which may be left out. */
  private <T> Optional<T> attribute(String word, Supplier<T> item) {
    return at(word) && lexer.accept(word)
        ? Optional.of(lexer.list(1, item).get(0))
        : Optional.empty();
  }

  /** {@code word(item, ...)}, which may be left out. */
  private <T> List<T> attributes(String word, Supplier<T> item) {
    return at(word) && lexer.accept(word) ? lexer.list("(", item, ")") : List.of();
  }
}
