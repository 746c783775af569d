package dev.afina.ir.text;

import static java.util.stream.Collectors.joining;

import dev.afina.ir.Effects;
import dev.afina.ir.Execution;
import dev.afina.ir.Expr;
import dev.afina.ir.Nest;
import dev.afina.ir.Node;
import dev.afina.ir.Origin;
import dev.afina.ir.Overlap;
import dev.afina.ir.Shape;
import dev.afina.ir.Surroundings;
import dev.afina.ir.Type;
import dev.afina.ir.Variable;
import dev.afina.ir.Version;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/**
 * Writes the IR as text that {@link IrParser} reads. Each result starts with the variables that
 * this printer has not declared yet, so several results in a row are one valid text.
 */
public final class IrPrinter {
  private final boolean exact;
  private final Map<Variable, String> labels = new HashMap<>();
  private final Map<String, Integer> namesakes = new HashMap<>();

  /** The labels that are still to be declared, by the text of their type and attributes. */
  private final Map<String, List<String>> undeclared = new LinkedHashMap<>();

  private IrPrinter(boolean exact) {
    this.exact = exact;
  }

  /** Leaves out the origins of nodes and the ids of variables. */
  public static IrPrinter brief() {
    return new IrPrinter(false);
  }

  /** Leaves nothing out, so the text parses to an equal tree. */
  public static IrPrinter exact() {
    return new IrPrinter(true);
  }

  public String print(Nest nest) {
    String loops = braced(nest.nodes());
    Surroundings around = nest.surroundings();
    return declared(
        "nest"
            + attribute("live", labels(nest.liveAfter()), text -> text)
            + nest.overlaps().stream().map(this::overlap).collect(joining())
            + attribute("taken", around.takenNames().stream().sorted().toList(), IrPrinter::string)
            + flag("no_threads", !around.threadsAllowed())
            + flag("no_short_circuit", !around.shortCircuits())
            + flag("bounds_once", !around.retestsBounds())
            + attribute("premises", around.premises(), this::print)
            + attribute("dead", labels(around.deadArrays()), text -> text)
            + loops
            + "\n");
  }

  public String print(Version version) {
    return declared(
        "version"
            + attribute("changes", version.changes(), IrPrinter::string)
            + flag("reassociated", version.reassociated())
            + (version.setup().isEmpty() ? "" : " setup" + braced(version.setup()))
            + "\nif "
            + expr(version.condition())
            + braced(version.body())
            + "\n");
  }

  public String print(List<Node> nodes) {
    return declared(lines(nodes));
  }

  /** One expression, without declarations. */
  public String print(Expr expr) {
    return expr(expr);
  }

  private String overlap(Overlap overlap) {
    return attribute(
        overlap.testable() ? "overlap" : "untestable_overlap",
        List.of(overlap.first(), overlap.second()),
        this::label);
  }

  private String declared(String item) {
    StringBuilder text = new StringBuilder();
    undeclared.forEach(
        (type, names) -> text.append("var %s: %s\n".formatted(String.join(", ", names), type)));
    undeclared.clear();
    return text + item;
  }

  /** The name of {@code variable}; with a number, if another has that name already. */
  private String label(Variable variable) {
    return labels.computeIfAbsent(
        variable,
        unused -> {
          int count = namesakes.merge(variable.name(), 1, Integer::sum);
          String label = name(variable.name()) + (count == 1 ? "" : "#" + count);
          undeclared.computeIfAbsent(declaration(variable), key -> new ArrayList<>()).add(label);
          return label;
        });
  }

  private String declaration(Variable variable) {
    Shape shape = variable.shape();
    List<String> usual = Syntax.defaultSpelling(variable.name(), shape, variable.home());
    return type(variable.type())
        + "[]".repeat(shape.rank())
        + flag("column_major", shape.columnMajor())
        + flag("pointers(" + shape.pointerLevels() + ")", shape.pointerLevels() > 0)
        + flag("strided", shape.strided())
        + flag("computed", shape.computed())
        + flag(
            "home(" + Syntax.word(variable.home()) + ")", variable.home() != Variable.Home.OUTSIDE)
        + flag(
            list("spelled(", variable.spelling(), IrPrinter::string, ")"),
            !variable.spelling().equals(usual))
        + attribute("value", variable.value().stream().boxed().toList(), String::valueOf)
        + flag("id(" + variable.id() + ")", exact);
  }

  private String lines(List<Node> nodes) {
    return nodes.stream().map(node -> origin(node) + node(node) + "\n").collect(joining());
  }

  private String braced(List<Node> nodes) {
    return " {\n" + lines(nodes).indent(2) + "}";
  }

  private String origin(Node node) {
    Origin at = node.origin();
    if (!exact || at.equals(Origin.GENERATED)) {
      return exact ? "@generated " : "";
    }
    return "@" + string(at.file()) + ":" + at.line() + ":" + at.column() + " ";
  }

  private String node(Node node) {
    if (node instanceof Node.Loop loop) {
      return "for %s = %s %s %s"
              .formatted(
                  label(loop.counter()),
                  expr(loop.first()),
                  Syntax.word(loop.bound()),
                  expr(loop.limit()))
          + flag(
              "step " + expr(loop.step()),
              !loop.step().equals(new Expr.IntegerLiteral(1, Type.INT)))
          + execution(loop.execution())
          + braced(loop.body());
    } else if (node instanceof Node.If guard) {
      return "if "
          + expr(guard.condition())
          + braced(guard.whenTrue())
          + (guard.whenFalse().isEmpty() ? "" : " else" + braced(guard.whenFalse()));
    } else if (node instanceof Node.Assign assign) {
      String update = assign.update().map(operator -> Syntax.symbol(operator).text()).orElse("");
      return expr(assign.target()) + " " + update + "= " + expr(assign.value());
    } else if (node instanceof Node.Declare declare) {
      return "declare "
          + label(declare.variable())
          + (declare.extents().isEmpty() ? "" : list("[", declare.extents(), String::valueOf, "]"))
          + declare.initial().map(value -> " = " + expr(value)).orElse("");
    } else if (node instanceof Node.Opaque opaque) {
      Effects effects = opaque.effects();
      return "opaque("
          + interleaved(opaque.spelling(), opaque.holes())
          + ")"
          + attribute("reads", labels(effects.reads()), text -> text)
          + attribute("writes", labels(effects.writes()), text -> text)
          + attribute("traits", effects.traits().stream().sorted().toList(), Syntax::word)
          + attribute(
              "reason", List.of(opaque.why().id(), opaque.why().message()), IrPrinter::string);
    } else if (node instanceof Node.Block block) {
      return "block" + braced(block.body());
    } else if (node instanceof Node.Observe observe) {
      return "observe " + expr(observe.value());
    } else if (node instanceof Node.Continue) {
      return "continue";
    } else if (node instanceof Node.Break) {
      return "break";
    }
    throw new IllegalArgumentException("no text form for " + node);
  }

  private String execution(Execution execution) {
    return flag(
            "threads(" + Syntax.word(execution.threads()) + ")",
            execution.threads() != Execution.Threads.NONE)
        + flag("vector", execution.vector())
        + attribute("lanes", execution.lanes().stream().boxed().toList(), String::valueOf)
        + attribute("private", execution.privates(), this::label)
        + attribute("last_private", execution.lastPrivates(), this::label)
        + attribute(
            "reduction",
            execution.reductions(),
            each -> Syntax.symbol(each.operator()).text() + " " + label(each.variable()));
  }

  private String expr(Expr expr) {
    return expr(expr, 0);
  }

  /** In parentheses, unless it binds at least as tightly as {@code context}. */
  private String expr(Expr expr, int context) {
    if (expr instanceof Expr.Binary binary) {
      Syntax.Symbol symbol = Syntax.symbol(binary.operator());
      Type usual = Syntax.defaultType(binary.operator(), binary.operands());
      int precedence = symbol.precedence();
      if (precedence == Syntax.CALL_LIKE) {
        return call(symbol.text(), expr) + annotation(expr, usual);
      }
      String text =
          expr(binary.left(), precedence)
              + " "
              + symbol.text()
              + " "
              + expr(binary.right(), precedence + 1);
      return grouped(text, precedence < context, annotation(expr, usual));
    } else if (expr instanceof Expr.Unary unary) {
      // A minus sign before digits belongs to the literal.
      String operand =
          grouped(
              expr(unary.operand(), Syntax.PREFIX),
              unary.operand() instanceof Expr.IntegerLiteral,
              "");
      Type usual = Syntax.defaultType(unary.operator(), unary.operand());
      return grouped(Syntax.symbol(unary.operator()) + operand, false, annotation(expr, usual));
    } else if (expr instanceof Expr.IntegerLiteral literal) {
      return literal.value() + annotation(expr, Syntax.defaultType(literal.value()));
    } else if (expr instanceof Expr.BooleanLiteral literal) {
      return String.valueOf(literal.value());
    } else if (expr instanceof Expr.Literal literal) {
      String text = literal.text();
      return (Syntax.REAL.matcher(text).matches() ? text : "literal(" + string(text) + ")")
          + annotation(expr, Type.DOUBLE);
    } else if (expr instanceof Expr.Access access) {
      return label(access.variable())
          + access.subscripts().stream().map(index -> "[" + expr(index) + "]").collect(joining());
    } else if (expr instanceof Expr.Conditional) {
      return call("select", expr) + annotation(expr, Syntax.widest(expr.operands().subList(1, 3)));
    } else if (expr instanceof Expr.Call call) {
      return call(name(call.function()), expr) + annotation(expr, Syntax.widest(expr.operands()));
    } else if (expr instanceof Expr.Macro macro) {
      return "macro(%s, %s)"
          .formatted(expr(macro.meaning()), interleaved(macro.spelling(), macro.arguments()));
    } else if (expr instanceof Expr.Cast) {
      return call(type(expr.type()), expr);
    } else if (expr instanceof Expr.Parenthesized) {
      return call("paren", expr);
    } else if (expr instanceof Expr.Disjoint) {
      return call("disjoint", expr);
    }
    throw new IllegalArgumentException("no text form for " + expr);
  }

  private String call(String head, Expr expr) {
    return list(head + "(", expr.operands(), this::expr, ")");
  }

  private static String grouped(String text, boolean needed, String annotation) {
    return needed || !annotation.isEmpty() ? "(" + text + ")" + annotation : text;
  }

  private static String annotation(Expr expr, Type usual) {
    return expr.type().equals(usual) ? "" : ":" + type(expr.type());
  }

  private String interleaved(List<String> pieces, List<Expr> holes) {
    StringBuilder text = new StringBuilder(string(pieces.get(0)));
    for (int k = 0; k < holes.size(); k++) {
      text.append(", ").append(expr(holes.get(k))).append(", ").append(string(pieces.get(k + 1)));
    }
    return text.toString();
  }

  private static String type(Type type) {
    String word =
        type.sameValuesAs(Type.BOOLEAN)
            ? "bool"
            : Syntax.letter(type.kind()) + String.valueOf(type.bits());
    return type.spelling().isEmpty() ? word : word + string(type.spelling());
  }

  /** In an order that does not depend on how the set iterates. */
  private List<String> labels(Set<Variable> variables) {
    return variables.stream()
        .sorted(
            Comparator.comparing(Variable::name)
                .thenComparing(this::declaration)
                .thenComparingInt(Variable::id))
        .map(this::label)
        .sorted()
        .toList();
  }

  private static String flag(String text, boolean present) {
    return present ? " " + text : "";
  }

  private static <T> String attribute(String word, Collection<T> items, Function<T, String> text) {
    return flag(list(word + "(", items, text, ")"), !items.isEmpty());
  }

  private static <T> String list(
      String open, Collection<T> items, Function<T, String> text, String close) {
    return items.stream().map(text).collect(joining(", ", open, close));
  }

  private static String name(String name) {
    return Syntax.isPlainName(name) ? name : Lexer.quoted(name, "`");
  }

  private static String string(String text) {
    return Lexer.quoted(text, "\"");
  }
}
