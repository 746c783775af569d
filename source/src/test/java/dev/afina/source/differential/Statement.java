package dev.afina.source.differential;

import dev.afina.nest.Operator;
import java.util.List;
import java.util.stream.Stream;

/** A statement of a generated nest, in no language yet. */
sealed interface Statement {
  /** A counted loop, which stops before {@code limit} unless it {@code reachesLimit}. */
  record Loop(
      Term.Scalar counter,
      Term first,
      Term limit,
      boolean reachesLimit,
      int step,
      List<Statement> body)
      implements Statement {}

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
      case Assign _, Update _, Skip _ -> Stream.empty();
    };
  }
}
