package dev.afina.loops.differential;

import dev.afina.ir.Operator;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A statement of a generated nest, in no language yet. */
sealed interface Statement {
  /** A counted loop, which stops before {@code limit} unless it {@code reachesLimit}. */
  record Loop(
      Term.Scalar counter,
      Term first,
      Term limit,
      boolean reachesLimit,
      Term stride,
      boolean descends,
      List<Statement> body)
      implements Statement {
    Loop(
        Term.Scalar counter,
        Term first,
        Term limit,
        boolean reachesLimit,
        int step,
        List<Statement> body) {
      this(counter, first, limit, reachesLimit, new Term.Whole(Math.abs(step)), step < 0, body);
    }

    Loop withBounds(Term newFirst, Term newLimit) {
      return new Loop(counter, newFirst, newLimit, reachesLimit, stride, descends, body);
    }

    Loop withStride(Term newStride) {
      return new Loop(counter, first, limit, reachesLimit, newStride, descends, body);
    }

    Loop withBody(List<Statement> newBody) {
      return new Loop(counter, first, limit, reachesLimit, stride, descends, newBody);
    }

    boolean hasUnitStride() {
      return stride.equals(new Term.Whole(1));
    }

    /** Whether no other loop has a say in the bounds. */
    boolean hasFixedBounds() {
      return first.isFixed() && limit.isFixed();
    }
  }

  /** A guard. */
  record If(Term condition, List<Statement> whenTrue, List<Statement> whenFalse)
      implements Statement {}

  /** The first assignment to a scalar in its block. */
  record Define(Term.Scalar scalar, Term value) implements Statement {}

  /** A statement that stores to a variable which is already defined. */
  sealed interface Store extends Statement {
    Term target();

    Term value();

    default Store with(Term target, Term value) {
      return this instanceof Update(_, Operator operator, _)
          ? new Update(target, operator, value)
          : new Assign(target, value);
    }
  }

  /** {@code target = value}. */
  record Assign(Term target, Term value) implements Store {}

  /** {@code target += value}, or the like. */
  record Update(Term target, Operator operator, Term value) implements Store {}

  /** A macro that is a whole statement. */
  record Expansion(Definition.StatementMacro macro, List<Term> arguments) implements Statement {}

  /** A statement under an {@code #if} that the first configuration skips. */
  record OnlyInSecond(Selector selector, Statement statement) implements Statement {}

  /** OpenMP's directive for the next loop. It asks for one thread, so it is right on any loop. */
  record ParallelLoop() implements Statement {}

  /** {@code continue} or {@code cycle}. */
  record Skip() implements Statement {}

  /** {@code break} or {@code exit}. Where loops have names, it may leave the {@code outermost}. */
  record Leave(boolean outermost) implements Statement {}

  /** A call to the driver, which changes an element that it is given, and notes any other value. */
  record Call(Term argument) implements Statement {}

  /** Prints an integer. */
  record Print(Term value) implements Statement {}

  /** A comment. */
  record Remark(int number) implements Statement {
    private static final Pattern TEXT = Pattern.compile("(?i)remark \\d+");

    static List<String> allIn(String source) {
      return TEXT.matcher(source).results().map(MatchResult::group).toList();
    }

    String text() {
      return "remark " + number;
    }
  }

  /** {@code statements}, reading {@code value} wherever they read {@code scalar}. */
  static List<Statement> replace(Term.Scalar scalar, Term value, List<Statement> statements) {
    UnaryOperator<Term> in = term -> term.replace(scalar, value);
    return statements.stream()
        .map(statement ->
            switch (statement) {
              case Loop loop ->
                  loop.withBounds(in.apply(loop.first()), in.apply(loop.limit()))
                      .withBody(replace(scalar, value, loop.body()));
              case If(Term condition, var whenTrue, var whenFalse) ->
                  new If(
                      in.apply(condition),
                      replace(scalar, value, whenTrue),
                      replace(scalar, value, whenFalse));
              case Define(var defined, Term right) -> new Define(defined, in.apply(right));
              case Store store -> store.with(in.apply(store.target()), in.apply(store.value()));
              case Expansion(var macro, var arguments) ->
                  new Expansion(macro, arguments.stream().map(in).toList());
              case OnlyInSecond(Selector selector, Statement inner) ->
                  new OnlyInSecond(selector, replace(scalar, value, List.of(inner)).getFirst());
              case Call(Term argument) -> new Call(in.apply(argument));
              case Print(Term printed) -> new Print(in.apply(printed));
              case Skip _, Leave _, Remark _, ParallelLoop _ -> statement;
            })
        .toList();
  }

  /** {@code statements}, with {@code replacement} in place of each that equals {@code old}. */
  static List<Statement> replace(
      Statement old, List<Statement> replacement, List<Statement> statements) {
    UnaryOperator<List<Statement>> in = body -> replace(old, replacement, body);
    return statements.stream()
        .flatMap(statement ->
            statement.equals(old)
                ? replacement.stream()
                : Stream.of(
                    switch (statement) {
                      case Loop loop -> loop.withBody(in.apply(loop.body()));
                      case If(Term condition, var whenTrue, var whenFalse) ->
                          new If(condition, in.apply(whenTrue), in.apply(whenFalse));
                      default -> statement;
                    }))
        .toList();
  }

  static If when(Term condition, Statement... body) {
    return new If(condition, List.of(body), List.of());
  }

  /** This statement, and those inside it that both configurations have. */
  default Stream<Statement> walk() {
    Stream<Statement> inner =
        switch (this) {
          case Loop loop -> loop.body().stream();
          case If guard -> Stream.concat(guard.whenTrue().stream(), guard.whenFalse().stream());
          default -> Stream.empty();
        };
    return Stream.concat(Stream.of(this), inner.flatMap(Statement::walk));
  }

  /** The scalars that this statement and those inside it assign, with repeats. */
  default Stream<Term.Scalar> scalars() {
    return walk()
        .mapMulti((statement, found) -> {
          switch (statement) {
            case Loop loop -> found.accept(loop.counter());
            case Define(Term.Scalar scalar, _) -> found.accept(scalar);
            case Store store when store.target() instanceof Term.Scalar scalar ->
                found.accept(scalar);
            default -> {}
          }
        });
  }
}
