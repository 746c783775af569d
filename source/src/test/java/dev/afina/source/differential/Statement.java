package dev.afina.source.differential;

import dev.afina.nest.Operator;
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

  /** {@code target = value}. */
  record Assign(Term target, Term value) implements Statement {}

  /** {@code target += value}, or the like. */
  record Update(Term target, Operator operator, Term value) implements Statement {}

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
              case Assign(Term target, Term right) -> new Assign(in.apply(target), in.apply(right));
              case Update(Term target, Operator operator, Term right) ->
                  new Update(in.apply(target), operator, in.apply(right));
              case Call(Term argument) -> new Call(in.apply(argument));
              case Print(Term printed) -> new Print(in.apply(printed));
              case Skip _, Leave _, Remark _ -> statement;
            })
        .toList();
  }

  static If when(Term condition, Statement... body) {
    return new If(condition, List.of(body), List.of());
  }

  /** The scalars that this statement and those inside it assign, with repeats. */
  default Stream<Term.Scalar> scalars() {
    return switch (this) {
      case Loop loop ->
          Stream.concat(
              Stream.of(loop.counter()), loop.body().stream().flatMap(Statement::scalars));
      case If guard ->
          Stream.concat(guard.whenTrue().stream(), guard.whenFalse().stream())
              .flatMap(Statement::scalars);
      case Define(Term.Scalar scalar, _) -> Stream.of(scalar);
      case Assign(Term.Scalar scalar, _) -> Stream.of(scalar);
      case Update(Term.Scalar scalar, _, _) -> Stream.of(scalar);
      case Assign _, Update _, Skip _, Leave _, Call _, Print _, Remark _ -> Stream.empty();
    };
  }
}
