package dev.afina.frontend.fortran.write;

import dev.afina.frontend.fortran.flow.Structure;
import dev.afina.frontend.fortran.parse.Action;
import dev.afina.frontend.fortran.parse.Names;
import dev.afina.frontend.fortran.parse.NormalizedText;
import dev.afina.ir.Expr;
import dev.afina.ir.Node;
import dev.afina.ir.Variable;
import dev.afina.transform.Uses;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The text of a node: the author's if it is unchanged, or else new text with their spacing. */
record NodeText(
    SourceMap sourceMap,
    Style style,
    ExpressionPrinter expressions,
    StatementPrinter statements,
    Spacing spacing) {
  private static final Pattern STARTS_OPERAND = Pattern.compile("(?s).*[(,=:<>\\[.)\\w]\\s*");
  private static final Pattern ENDS_SUM = Pattern.compile("(?s)\\s*([-+),:=<>\\].]|/[=)]|$).*");
  private static final Pattern ADDEND = Pattern.compile("\\s*([-+])\\s*(\\d{1,9})(?=\\s*[),:])");

  /** The statement at {@code position}, without an {@code if (...)} before it. */
  String unguarded(int position) {
    String text = sourceMap.text(position);
    NormalizedText normalized = new NormalizedText(text);
    return structure().syntax(position) instanceof Action.Guarded
        ? text.substring(normalized.start(normalized.afterParentheses()))
        : text;
  }

  String assignment(Node.Assign assign) {
    String printed = statements.assignment(assign);
    return sourceMap
        .position(assign, Action.Assignment.class)
        .map(at -> spacing.of(printed, unguarded(at)))
        .orElseGet(() -> spacing.of(printed));
  }

  String initialization(Variable variable, Expr value) {
    return spacing.of(statements.assignment(Expr.Access.of(variable), value));
  }

  /** What follows {@code do}. */
  String control(LoopHeader header) {
    return spacing.of(printed(header));
  }

  private String printed(LoopHeader header) {
    if (!header.isConcurrent()) {
      return statements.range(header.loops().getFirst(), ", ");
    }
    return Stream.concat(
            header.loops().stream().map(loop -> statements.range(loop, ":")),
            header.mask().stream().map(expressions::print))
        .collect(Collectors.joining(", ", style.cased("concurrent ("), ")"));
  }

  /** The same, for a loop derived from {@code stem}, whose control text was {@code old}. */
  String control(LoopHeader header, Node.Loop stem, String old) {
    Node.Loop before = sourceMap.ancestor(stem, Node.Loop.class).orElseThrow();
    boolean same =
        !header.isConcurrent()
            && !SourceMap.isConcurrent(before)
            && stem.withBody(before.body()).withExecution(before.execution()).equals(before);
    return same ? old : spacing.of(printed(header), old);
  }

  /** Whether the step at {@code position} tests the condition of an {@code if}. */
  boolean isTest(int position) {
    return switch (structure().syntax(position)) {
      case Action.Guarded _ -> true;
      case Action.Open open -> open.construct() == Action.Construct.IF;
      case Action.Branch _ ->
          Names.key(structure().statement(position).text()).startsWith("elseif(");
      default -> false;
    };
  }

  /** The author's statement for {@code guard}, with its present condition. */
  String retested(Node.If guard) {
    String text = sourceMap.text(sourceMap.position(guard).orElseThrow());
    NormalizedText normalized = new NormalizedText(text);
    return text.substring(0, normalized.start(normalized.text().indexOf('(')))
        + condition(guard)
        + text.substring(normalized.end(normalized.afterParentheses()));
  }

  /** {@code if (...) then}, or the same with another keyword. */
  String test(Node.If guard, String keyword) {
    return style.cased(keyword + " ") + condition(guard) + style.cased(" then");
  }

  /** {@code if (...) action}. */
  String guarded(Node.If guard, String action) {
    Optional<Integer> position = sourceMap.position(guard).filter(this::isTest);
    if (position.isEmpty()) {
      return style.cased("if ") + condition(guard) + " " + action;
    }
    String text = retested(guard);
    return text.substring(0, text.length() - unguarded(position.get()).length()) + action;
  }

  /** The condition of {@code guard}, with its parentheses. */
  private String condition(Node.If guard) {
    Optional<Integer> position = sourceMap.position(guard).filter(this::isTest);
    if (position.isEmpty()) {
      return spacing.of("(" + expressions.print(guard.condition()) + ")");
    }
    String text = sourceMap.text(position.get());
    NormalizedText normalized = new NormalizedText(text);
    String old =
        text.substring(
            normalized.start(normalized.text().indexOf('(')),
            normalized.end(normalized.afterParentheses()));
    boolean same =
        sourceMap
            .ancestor(guard, Node.If.class)
            .filter(before -> before.condition().equals(guard.condition()))
            .isPresent();
    return same ? old : spacing.of("(" + expressions.print(guard.condition()) + ")", old);
  }

  /** The statements of {@code opaque}, with its holes filled. */
  List<String> filled(Node.Opaque opaque) {
    List<Expr> before = sourceMap.ancestor(opaque, Node.Opaque.class).orElseThrow().holes();
    List<String> pieces = opaque.spelling();
    StringBuilder text = new StringBuilder(pieces.getFirst());
    for (int index = 0; index < before.size(); index++) {
      Expr hole = opaque.holes().get(index);
      String next = pieces.get(index + 1);
      boolean standsAlone =
          STARTS_OPERAND.matcher(pieces.get(index)).matches()
              && ENDS_SUM.matcher(next.replaceFirst("(?s)\n.*", "")).matches();
      Matcher addend = ADDEND.matcher(next);
      if (standsAlone && !hole.equals(before.get(index)) && addend.lookingAt()) {
        hole = StatementPrinter.plus(hole, Long.parseLong(addend.group(1) + addend.group(2)));
        next = next.substring(addend.end());
      }
      String value = expressions.as(hole, before.get(index).type());
      String line = new NormalizedText(text.substring(text.lastIndexOf("\n") + 1)).text();
      boolean nested = line.replace("(", "").length() < line.replace(")", "").length();
      text.append(
              standsAlone || Precedence.of(hole) == Precedence.PRIMARY
                  ? spacing.fragment(value, nested)
                  : spacing.of("(" + value + ")"))
          .append(next);
    }
    return List.of(text.toString().split("\n", -1));
  }

  private Structure structure() {
    return sourceMap.structure();
  }

  /** The loops that one {@code do} opens: one, or all those of a {@code do concurrent}. */
  record LoopHeader(List<Node.Loop> loops, Optional<Expr> mask, List<Node> body) {

    /** Collects the loops and the mask that come from the same statement as {@code loop}. */
    static LoopHeader of(Node.Loop loop) {
      List<Node.Loop> loops = new ArrayList<>(List.of(loop));
      List<Node> body = loop.body();
      while (SourceMap.isConcurrent(loop)
          && body.size() == 1
          && body.getFirst().origin().line() == loop.origin().line()) {
        if (body.getFirst() instanceof Node.If mask && mask.whenFalse().isEmpty()) {
          return new LoopHeader(loops, Optional.of(mask.condition()), mask.whenTrue());
        }
        if (!(body.getFirst() instanceof Node.Loop inner) || !canJoin(inner, loops)) {
          break;
        }
        loops.add(inner);
        body = inner.body();
      }
      return new LoopHeader(loops, Optional.empty(), body);
    }

    private static boolean canJoin(Node.Loop inner, List<Node.Loop> outer) {
      return SourceMap.isConcurrent(inner)
          && inner.expressions().stream()
              .noneMatch(
                  bound -> outer.stream().anyMatch(loop -> Uses.mentions(bound, loop.counter())));
    }

    boolean isConcurrent() {
      return SourceMap.isConcurrent(loops.getFirst());
    }
  }
}
