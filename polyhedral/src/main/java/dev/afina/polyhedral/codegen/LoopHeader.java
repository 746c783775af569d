package dev.afina.polyhedral.codegen;

import dev.afina.ir.Execution;
import dev.afina.ir.Execution.Threads;
import dev.afina.ir.Node;
import dev.afina.ir.Variable;
import dev.afina.polyhedral.isl.IntegerSet;
import dev.afina.polyhedral.model.Statement;
import dev.afina.polyhedral.term.Affine;
import dev.afina.polyhedral.term.Range;
import dev.afina.polyhedral.term.Term;
import java.util.List;
import java.util.function.BiFunction;

/**
 * A loop without its body.
 *
 * @param known what holds inside it
 * @param member whether an instance belongs to the iteration in which the counter has a value
 */
record LoopHeader(
    CodeBuilder builder,
    String name,
    Variable counter,
    Range range,
    int step,
    IntegerSet known,
    BiFunction<Statement, Term, Term> member) {

  /** A loop that steps through {@code values} one by one. */
  static LoopHeader numbered(
      CodeBuilder builder,
      String name,
      Variable counter,
      IntegerSet values,
      BiFunction<Statement, Term, Term> member,
      CodegenState state) {
    Range range = builder.range(values, name, state.context());
    IntegerSet known = builder.inside(state.context(), name, range, values);
    return new LoopHeader(builder, name, counter, range, 1, known, member);
  }

  /** The position of the loop's body. */
  CodegenState enter(CodegenState state) {
    builder.exprs().bind(name, counter, range, Math.abs(step));
    return state.where(known, statement -> member.apply(statement, Affine.of(name))).using(counter);
  }

  /** The whole loop, once it is proved to keep the dependences that are pending at its position. */
  List<Node> around(List<Node> body, Execution execution, CodegenState state) {
    LegalityCheck.ofLoop(member, step, execution.threads() != Threads.NONE, state);
    return builder.loop(counter, range, step, body, execution);
  }

  /** The same, for a loop that has no vectors and no reductions. */
  List<Node> around(List<Node> body, Threads threads, CodegenState state) {
    return around(
        body,
        threads == Threads.NONE
            ? Execution.IN_ORDER
            : new Execution(threads, false, Locals.privates(body)),
        state);
  }
}
