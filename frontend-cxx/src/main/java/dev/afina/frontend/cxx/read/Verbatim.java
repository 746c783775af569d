package dev.afina.frontend.cxx.read;

import dev.afina.frontend.c.parse.Lexer;
import dev.afina.frontend.c.parse.Token;
import dev.afina.frontend.cxx.clang.Cursor;
import dev.afina.frontend.cxx.clang.Kind;
import dev.afina.frontend.cxx.clang.Span;
import dev.afina.frontend.cxx.memory.Place;
import dev.afina.frontend.cxx.memory.Value;
import dev.afina.ir.Expr;
import dev.afina.ir.Expr.Access;
import dev.afina.ir.MissedReason;
import dev.afina.ir.Node;
import dev.afina.ir.Node.Assign;
import dev.afina.ir.Node.Declare;
import dev.afina.ir.Node.Loop;
import dev.afina.ir.Type;
import dev.afina.ir.Variable;
import dev.afina.transform.Build;
import dev.afina.transform.Uses;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/**
 * Keeps the author's text in a nest that is read to be refactored. A call or a macro is analysed by
 * its meaning, and printed as it is written.
 */
final class Verbatim {
  private final Reading reading;
  private final Set<Span> macroUses = new HashSet<>();

  /** Whether a text around the expression that is being read is kept already. */
  private boolean isInside;

  Verbatim(Reading reading) {
    this.reading = reading;
  }

  static Type typeOf(Cursor variable) {
    Type type =
        variable.type().number().orElseThrow(() -> variable.refuse(MissedReason.NOT_EDITABLE));
    String written = variable.writtenType().replaceFirst("^const ", "");
    return written.matches("int|long|double|float|auto")
        ? type
        : new Type(type.kind(), type.bits(), written);
  }

  /** Refuses a statement unless {@code reader} makes one node of it that prints as it does. */
  void statement(Cursor statement, Runnable reader) {
    if (statement.is(Kind.DECLARATION)) {
      statement.children().forEach(this::declare);
      return;
    }
    if (!statement.is(
        Kind.BLOCK,
        Kind.EMPTY,
        Kind.CONTINUE,
        Kind.IF,
        Kind.FOR,
        Kind.BINARY,
        Kind.UPDATE,
        Kind.UNARY)) {
      throw statement.refuse(MissedReason.NOT_EDITABLE);
    }
    List<Node> nodes =
        reading
            .capture(() -> {
              reader.run();
              return this;
            })
            .nodes();
    List<Cursor> parts = statement.operands();
    boolean fits =
        switch (statement.kind()) {
          case IF -> nodes.size() == 1 && nodes.getFirst().origin().equals(statement.origin());
          case FOR ->
              nodes.size() == 1
                  && parts.size() == 4
                  && parts.getFirst().children().size() <= 2
                  && !parts.get(2).text().contains(",")
                  && !parts.getFirst().text().contains(",")
                  && ((Loop) nodes.getFirst()).counter().type().isInteger()
                  && parts.getFirst().children().stream()
                      .noneMatch(counter -> counter.type().isPointer())
                  && !parts.get(1).operands().getFirst().bare().is(Kind.BINARY);
          case BINARY, UPDATE, UNARY ->
              nodes.size() == 1 && nodes.getFirst() instanceof Assign && !isMacroUse(statement);
          default -> true;
        };
    if (!fits) {
      throw statement.refuse(MissedReason.NOT_EDITABLE);
    }
    boolean isScope =
        statement.is(Kind.BLOCK)
            && statement.parent().filter(parent -> parent.is(Kind.BLOCK)).isPresent();
    reading.addAll(
        isScope
            ? Build.scoped(nodes)
            : statement.is(Kind.BINARY, Kind.UPDATE, Kind.UNARY)
                ? List.of(withTarget((Assign) nodes.getFirst(), parts.getFirst()))
                : nodes);
  }

  private Node withTarget(Assign assign, Cursor target) {
    return new Assign(
        needsText(target, assign.target()) ? spelled(target, assign.target()) : assign.target(),
        assign.update(),
        assign.value(),
        assign.origin());
  }

  private void declare(Cursor declaration) {
    if (!declaration.is(Kind.VARIABLE) || declaration.isGlobal() || declaration.type().isEnum()) {
      throw declaration.refuse(MissedReason.NOT_EDITABLE);
    }
    Type type = typeOf(declaration);
    Reading.Captured<Optional<Expr>> first =
        reading.capture(() ->
            declaration
                .initializer()
                .map(value -> reading.memory.number(reading.expressions.operand(value), value)));
    if (!first.nodes().isEmpty()) {
      throw declaration.refuse(MissedReason.NOT_EDITABLE);
    }
    Place scalar = reading.memory.allocate(declaration.name(), declaration.type(), declaration);
    Variable variable = reading.variables.declared(scalar, type);
    reading.frame.bind(declaration, scalar);
    reading.add(new Declare(variable, List.of(), first.value(), declaration.origin()));
    if (!reading.facts.uses().isModified(declaration)) {
      reading.fixed.add(variable);
    }
  }

  Value read(Cursor expression, Supplier<Value> reader) {
    boolean isMacro = isMacroUse(expression);
    boolean isWhole =
        isMacro
            || (expression.type().number().isPresent()
                && expression.is(
                    Kind.CALL,
                    Kind.MEMBER,
                    Kind.SUBSCRIPT,
                    Kind.NAME,
                    Kind.C_CAST,
                    Kind.STATIC_CAST,
                    Kind.FUNCTIONAL_CAST,
                    Kind.SIZEOF,
                    Kind.CHARACTER));
    if (isInside || !isWhole || (isMacro && expression.isImplicit())) {
      Value value = reader.get();
      return !isInside
              && expression.is(Kind.PARENTHESES)
              && value instanceof Value.Scalar(Expr inner)
          ? new Value.Scalar(new Expr.Parenthesized(inner))
          : value;
    }
    // Two expressions from one use of a macro are parts of a text that is no expression itself.
    if (isMacro && !macroUses.add(expression.span())) {
      throw MissedReason.LOOSE_MACRO.at(expression.origin(), expression.quoted());
    }
    isInside = true;
    Value value;
    try {
      value = reader.get();
    } finally {
      isInside = false;
    }
    boolean isTarget =
        expression
            .parent()
            .filter(parent ->
                parent.operands().indexOf(expression) == 0
                    && (parent.is(Kind.UPDATE)
                        || (parent.is(Kind.BINARY, Kind.UNARY)
                            && parent.operator().matches("=|\\+\\+|--"))))
            .isPresent();
    if (isTarget) {
      return value;
    }
    Expr meaning = reading.memory.number(value, expression);
    return needsText(expression, meaning)
        ? new Value.Scalar(
            spelled(
                expression,
                expression.is(Kind.CALL) && !isMacro
                    ? new Expr.Parenthesized(new Expr.Parenthesized(meaning))
                    : expression.is(Kind.PARENTHESES) && !(meaning instanceof Access)
                        ? new Expr.Parenthesized(meaning)
                        : meaning))
        : value;
  }

  private boolean isMacroUse(Cursor expression) {
    List<Token> tokens = reading.facts.files().tokensIn(expression.span());
    return expression.operands().stream()
            .allMatch(part ->
                part.span().equals(expression.span())
                    || (tokens.size() > 1
                        && part.span().start() == expression.span().start()
                        && part.span().end() <= tokens.getFirst().end()
                        && tokens.get(1).is("(")))
        && !tokens.isEmpty()
        && Lexer.isIdentifier(tokens.getFirst().text())
        && (reading.facts.conditions().isMacro(tokens.getFirst().text())
            || expression.is(Kind.INTEGER, Kind.REAL, Kind.PARENTHESES));
  }

  /** Whether {@code meaning} would print as another text. */
  private boolean needsText(Cursor expression, Expr meaning) {
    boolean hasMore =
        expression.walk().stream()
            .anyMatch(part ->
                isMacroUse(part)
                    || part.is(
                        Kind.C_CAST,
                        Kind.STATIC_CAST,
                        Kind.FUNCTIONAL_CAST,
                        Kind.SIZEOF,
                        Kind.CHARACTER)
                    || (part.is(Kind.NAME)
                        && part.referenced().filter(found -> found.is(Kind.ENUMERATOR)).isPresent())
                    || (part.is(Kind.CALL)
                        && part.referenced()
                            .filter(
                                callee -> callee.isStandard() && callee.name().equals("operator[]"))
                            .isEmpty()
                        && !isKeptAccessor(part, meaning)));
    return hasMore
        || !(meaning instanceof Access access)
        || !expression
            .text()
            .startsWith(access.variable().spelling().getFirst().replaceFirst("\\W.*", ""))
        || access.variable().spelling().getFirst().startsWith("::");
  }

  private boolean isKeptAccessor(Cursor call, Expr meaning) {
    return meaning instanceof Access access
        && reading.variables.placeOf(access.variable()).stream()
            .flatMap(Place::accessors)
            .anyMatch(step -> step.name().equals(call.name()));
  }

  /** The text of {@code expression}, with a hole for each scalar of a function that it names. */
  private Expr spelled(Cursor expression, Expr meaning) {
    Map<String, Variable> scalars = new HashMap<>();
    Uses.reads(meaning)
        .filter(read ->
            read.rank() == 0
                && read.spelling().equals(List.of(read.name()))
                && read.value().isEmpty())
        .forEach(read -> scalars.put(read.name(), read));
    String text = reading.facts.files().unit().textOf(expression.span().file());
    List<String> pieces = new ArrayList<>();
    List<Expr> holes = new ArrayList<>();
    int from = expression.span().start();
    String before = "";
    for (Token token : reading.facts.files().tokensIn(expression.span())) {
      Variable scalar = scalars.get(token.text());
      boolean isUnread =
          scalar == null
              && expression.walk().stream()
                  .anyMatch(part ->
                      part.is(Kind.NAME)
                          && part.name().equals(token.text())
                          && part.referenced().flatMap(reading.frame::lookUp).isPresent());
      if (isUnread || token.isDirective()) {
        throw expression.refuse(MissedReason.NOT_EDITABLE);
      }
      if (scalar != null && !before.matches("\\.|->|:")) {
        pieces.add(text.substring(from, token.start()));
        holes.add(Access.of(scalar));
        from = token.end();
      }
      before = token.text();
    }
    pieces.add(text.substring(from, expression.span().end()));
    return new Expr.Macro(meaning, pieces, holes);
  }
}
