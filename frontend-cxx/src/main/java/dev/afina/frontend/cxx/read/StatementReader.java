package dev.afina.frontend.cxx.read;

import dev.afina.frontend.UntakenBranches;
import dev.afina.frontend.c.parse.Token;
import dev.afina.frontend.cxx.clang.Cursor;
import dev.afina.frontend.cxx.clang.CxxType;
import dev.afina.frontend.cxx.clang.Kind;
import dev.afina.frontend.cxx.clang.Span;
import dev.afina.frontend.cxx.memory.Place;
import dev.afina.frontend.cxx.memory.Value;
import dev.afina.ir.Expr;
import dev.afina.ir.Expr.BooleanLiteral;
import dev.afina.ir.MissedReason;
import dev.afina.ir.Node;
import dev.afina.ir.Node.If;
import dev.afina.ir.Operator;
import dev.afina.ir.Type;
import dev.afina.transform.bounds.IntegerExprs;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Adds the statements of a nest and of its callees to a {@link Reading}. */
record StatementReader(Reading reading) {
  private static final Pattern ENDS_PROGRAM =
      Pattern.compile("exit|_Exit|quick_exit|abort|terminate|__assert_fail|MPI_Abort|__throw_\\w+");

  /** Whatever follows an {@code if} that may return goes into its branches. */
  void block(List<Cursor> statements) {
    for (int at = 0; at < statements.size(); at++) {
      Cursor statement = statements.get(at);
      reading.statement = statement;
      List<Cursor> rest = statements.subList(at + 1, statements.size());
      if (!mayReturn(statement)) {
        if (reading.keepsText()) {
          reading.verbatim.statement(statement, () -> read(statement));
        } else {
          read(statement);
        }
        continue;
      }
      switch (statement.kind()) {
        case RETURN -> reading.calls.leave(statement);
        case BLOCK -> block(joined(statement.operands(), rest));
        case IF -> choose(statement, rest);
        case SWITCH -> select(statement, rest);
        default ->
            throw statement.walk().stream()
                .filter(each -> each.is(Kind.RETURN))
                .findFirst()
                .orElseThrow()
                .refuse(MissedReason.EARLY_EXIT);
      }
      return;
    }
  }

  private static List<Cursor> joined(List<Cursor> first, List<Cursor> second) {
    return Stream.concat(first.stream(), second.stream()).toList();
  }

  static boolean mayReturn(Cursor statement) {
    return returnsIn(statement).findAny().isPresent();
  }

  static Stream<Cursor> returnsIn(Cursor statement) {
    return statement.is(Kind.RETURN)
        ? Stream.of(statement)
        : statement.operands().stream()
            .filter(Cursor::isStatement)
            .flatMap(StatementReader::returnsIn);
  }

  private void read(Cursor statement) {
    switch (statement.kind()) {
      case EMPTY -> {}
      case BLOCK, ATTRIBUTED -> block(statement.operands());
      case DECLARATION -> statement.children().forEach(this::declare);
      case IF -> choose(statement, List.of());
      case SWITCH -> select(statement, List.of());
      case FOR, RANGE_FOR -> new LoopReader(reading).read(statement);
      case CONTINUE -> reading.add(new Node.Continue(statement.origin()));
      case DO -> runOnce(statement);
      case WHILE -> throw MissedReason.UNCOUNTED_LOOP.at(statement.origin(), "while");
      case BREAK, GOTO -> throw statement.refuse(MissedReason.EARLY_EXIT);
      case LABEL, CASE, DEFAULT -> throw statement.refuse(MissedReason.LABEL);
      default -> {
        if (fails(statement)) {
          throw statement.refuse(MissedReason.MAY_THROW);
        }
        var _ = reading.expressions.read(statement);
      }
    }
  }

  /** A macro's {@code do { ... } while (0)}. */
  private void runOnce(Cursor loop) {
    if (!loop.operands().getLast().bare().is(Kind.INTEGER, Kind.BOOLEAN)
        || loop.operands().getLast().integer().orElse(1) != 0
        || loop.walk().stream().anyMatch(each -> each.is(Kind.CONTINUE))) {
      throw MissedReason.UNCOUNTED_LOOP.at(loop.origin(), "do");
    }
    block(loop.operands().subList(0, 1));
  }

  void declare(Cursor declaration) {
    if (!declaration.is(Kind.VARIABLE)) {
      if (!declaration.is(Kind.TYPEDEF, Kind.ALIAS)
          && !declaration.text().matches("(?s)(using|static_assert)\\b.*")) {
        throw declaration.refuse(MissedReason.LOCAL_STORAGE);
      }
      return;
    }
    CxxType type = declaration.type();
    Optional<Cursor> initializer = declaration.initializer();
    if (declaration.isGlobal()
        && !(type.isConst()
            && initializer.stream()
                .flatMap(value -> value.walk().stream())
                .noneMatch(part -> part.is(Kind.NAME, Kind.MEMBER, Kind.CALL))
            && initializer.isPresent())) {
      throw MissedReason.LOCAL_STORAGE.at(declaration.origin(), declaration.name());
    }
    Optional<Cursor> source = initializer.map(ExpressionReader::withoutCopy);
    if (source.filter(value -> value.is(Kind.LAMBDA)).isPresent()) {
      reading.frame.bind(declaration, reading.expressions.read(source.get()));
    } else if (type.isReference()) {
      Cursor value = initializer.orElseThrow();
      Value referent = reading.expressions.read(value);
      if (CallReader.choosesObject(value, referent)) {
        throw MissedReason.LOCAL_STORAGE.at(declaration.origin(), declaration.name());
      }
      reading.frame.bind(
          declaration,
          referent instanceof Place || type.element().isConst()
              ? reading.expressions.held(referent)
              : reading.memory.place(referent, type.element(), declaration));
    } else if (type.number().isPresent()
        && initializer.filter(value -> !value.bare().is(Kind.LIST)).isPresent()) {
      define(declaration, reading.expressions.loaded(initializer.get()));
    } else if (ScratchArrays.isVector(type)) {
      reading.frame.bind(declaration, reading.scratch.vector(declaration));
    } else {
      reading.scratch.name = declaration.name();
      Place object = reading.memory.allocate(declaration.name(), type, declaration);
      reading.frame.bind(declaration, object);
      initializer.ifPresent(value -> new Lifetimes(reading).initialize(object, value));
    }
  }

  /**
   * Gives a variable or a parameter that holds a number or a pointer its first value. An index that
   * keeps it needs no variable.
   */
  void define(Cursor declaration, Value value) {
    Optional<Type> type = declaration.type().number();
    boolean keepsValue = !reading.facts.uses().isModified(declaration);
    if (type.isPresent() && keepsValue) {
      Expr number = Arithmetic.converted(reading.memory.number(value, declaration), type.get());
      if (reading.isStable(number) && (declaration.is(Kind.PARAMETER) || !type.get().rounds())) {
        reading.frame.bind(declaration, new Value.Scalar(number));
        return;
      }
    }
    Place object = reading.memory.allocate(declaration.name(), declaration.type(), declaration);
    reading.frame.bind(declaration, object);
    reading.memory.store(object, value, declaration);
    if (type.isPresent() && keepsValue) {
      reading.fixed.add(reading.variables.access(object).variable());
    }
  }

  /** Whether {@code statement} always throws or ends the program. */
  private static boolean fails(Cursor statement) {
    Cursor bare = statement.bare();
    return switch (bare.kind()) {
      case THROW -> true;
      case BLOCK ->
          bare.operands().stream().anyMatch(StatementReader::fails)
              && bare.walk().stream()
                  .noneMatch(each -> each.is(Kind.RETURN, Kind.BREAK, Kind.CONTINUE, Kind.GOTO));
      case CALL ->
          bare.referenced()
              .filter(callee ->
                  (callee.isInSystemHeader() && ENDS_PROGRAM.matcher(callee.name()).matches())
                      || callee
                          .definition()
                          .flatMap(Cursor::body)
                          .filter(body ->
                              body.walk().stream()
                                  .noneMatch(each ->
                                      each.is(Kind.CALL)
                                          && !each.referenced().orElse(each).isInSystemHeader()))
                          .filter(_ -> !callee.isInSystemHeader())
                          .filter(StatementReader::fails)
                          .isPresent())
              .isPresent();
      default -> false;
    };
  }

  /** One side of a choice. */
  void branch(Cursor statement) {
    branch(List.of(statement), List.of());
  }

  private void branch(List<Cursor> own, List<Cursor> rest) {
    Optional<Cursor> failing =
        own.stream().filter(each -> fails(each) || reportsError(each)).findFirst();
    if (failing.isPresent()) {
      reading.fail(failing.get());
    } else {
      block(joined(own, rest));
    }
  }

  private static boolean reportsError(Cursor statement) {
    return (statement.is(Kind.BLOCK) ? statement.operands() : List.of(statement))
        .stream()
            .filter(Cursor::isExpression)
            .flatMap(each -> each.walk().stream())
            .anyMatch(each -> each.is(Kind.NAME) && each.name().matches("stderr|cerr"));
  }

  private List<Cursor> partsAfterHeader(Cursor statement) {
    List<Token> tokens = reading.facts.files().tokensIn(statement.span());
    List<Cursor> parts = statement.operands();
    boolean hasInitializer =
        parts.size() > 1
            && parts.get(1).span().start() > parts.getFirst().span().end()
            && tokens.stream()
                .anyMatch(token ->
                    token.is(";")
                        && token.start() >= parts.getFirst().span().end()
                        && token.end() <= parts.get(1).span().start());
    if (hasInitializer
        || statement.children().size() != parts.size()
        || !parts.getFirst().isExpression()) {
      throw statement.refuse(MissedReason.UNSUPPORTED);
    }
    return parts;
  }

  private void choose(Cursor statement, List<Cursor> rest) {
    List<Cursor> parts = partsAfterHeader(statement);
    OptionalLong known =
        statement.text().matches("(?s)if\\s*constexpr\\b.*")
            ? parts.getFirst().integer()
            : OptionalLong.empty();
    Expr test =
        known.isPresent()
            ? new BooleanLiteral(known.getAsLong() != 0)
            : reading.expressions.condition(parts.getFirst());
    List<Cursor> whenTrue = parts.subList(1, 2);
    List<Cursor> whenFalse = parts.subList(2, parts.size());
    if (test instanceof BooleanLiteral(boolean holds)) {
      block(joined(holds ? whenTrue : whenFalse, rest));
      return;
    }
    Span span = whenTrue.getFirst().span();
    UntakenBranches.Lines lines =
        new UntakenBranches.Lines(
            span.file(),
            whenTrue.getFirst().origin().line(),
            reading.facts.files().unit().origin(span.file(), span.end()).line(),
            span.start());
    reading.addAll(
        reading.branches.choice(
            test,
            lines,
            statement.origin(),
            () -> reading.branch(() -> branch(whenTrue, rest)),
            () -> reading.branch(() -> branch(whenFalse, rest))));
  }

  /** A switch becomes a chain of choices, each with the statements from its label up to a break. */
  private void select(Cursor statement, List<Cursor> rest) {
    List<Cursor> parts = partsAfterHeader(statement);
    Expr selector = reading.held(reading.expressions.number(parts.getFirst()), "selector");
    List<Cursor> flat = new ArrayList<>();
    Map<Integer, List<Cursor>> labels = new LinkedHashMap<>();
    for (Cursor member :
        parts.getLast().is(Kind.BLOCK) ? parts.getLast().operands() : parts.subList(1, 2)) {
      Cursor inner = member;
      for (; inner.is(Kind.CASE, Kind.DEFAULT); inner = inner.operands().getLast()) {
        if (inner.operands().size() > 2) {
          throw inner.refuse(MissedReason.UNSUPPORTED);
        }
        labels.computeIfAbsent(flat.size(), _ -> new ArrayList<>()).add(inner);
      }
      flat.addAll(inner.is(Kind.BLOCK) ? inner.operands() : List.of(inner));
    }
    if (!labels.containsKey(0)) {
      throw statement.refuse(MissedReason.UNSUPPORTED);
    }
    Function<Integer, List<Node>> from =
        start ->
            reading.branch(() ->
                branch(
                    flat.stream().skip(start).takeWhile(each -> !each.is(Kind.BREAK)).toList(),
                    rest));
    int other =
        labels.entrySet().stream()
            .filter(entry -> entry.getValue().stream().anyMatch(label -> label.is(Kind.DEFAULT)))
            .map(Map.Entry::getKey)
            .findFirst()
            .orElse(flat.size());
    List<Node> chain = from.apply(other);
    for (int start : List.copyOf(labels.keySet()).reversed()) {
      if (start != other) {
        Expr test =
            labels.getOrDefault(start, List.of()).stream()
                .map(label ->
                    IntegerExprs.test(
                        Operator.EQUAL,
                        selector,
                        IntegerExprs.as(
                            selector.type(),
                            IntegerExprs.number(
                                label.operands().getFirst().integer().orElseThrow()))))
                .reduce((one, next) -> IntegerExprs.test(Operator.OR, one, next))
                .orElseThrow();
        chain = List.of(new If(test, from.apply(start), chain, statement.origin()));
      }
    }
    reading.addAll(chain);
  }
}
