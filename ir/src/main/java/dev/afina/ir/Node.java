package dev.afina.ir;

import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * A loop, a guard or a statement. A nest that is read to be tuned holds only the first four kinds.
 * One that is read to be refactored also keeps its declarations, blocks and opaque statements.
 */
public sealed interface Node {
  default Origin origin() {
    return Origin.GENERATED;
  }

  /** The nodes directly inside this one. */
  default List<Node> children() {
    return List.of();
  }

  /** The expressions of this node itself, without those of its children. */
  default List<Expr> expressions() {
    return List.of();
  }

  /** This node and all that it contains, parents first. */
  default Stream<Node> walk() {
    return Stream.concat(Stream.of(this), children().stream().flatMap(Node::walk));
  }

  /** How many loops deep this node is. */
  default int depth() {
    return children().stream().mapToInt(Node::depth).max().orElse(0);
  }

  /** How a loop's counter compares to its limit while the loop goes on. */
  enum Bound {
    BELOW,
    UP_TO,
    ABOVE,
    DOWN_TO,
    /** Up to or down to the limit, as the step's sign says: Fortran's rule. */
    BY_STEP
  }

  /**
   * A counted loop. It declares its counter if that is at home in the nest.
   *
   * @param step what is added to the counter, so negative in a loop that counts down
   */
  record Loop(
      Variable counter,
      Expr first,
      Bound bound,
      Expr limit,
      Expr step,
      List<Node> body,
      Execution execution,
      Origin origin)
      implements Node {
    public Loop {
      body = List.copyOf(body);
    }

    public Loop withBody(List<Node> newBody) {
      return new Loop(counter, first, bound, limit, step, newBody, execution, origin);
    }

    public Loop withRange(Expr newFirst, Bound newBound, Expr newLimit, Expr newStep) {
      return new Loop(counter, newFirst, newBound, newLimit, newStep, body, execution, origin);
    }

    /** The same loop with {@code change} applied to its first value, its limit and its step. */
    public Loop mapRange(UnaryOperator<Expr> change) {
      return withRange(change.apply(first), bound, change.apply(limit), change.apply(step));
    }

    public Loop withCounter(Variable newCounter) {
      return new Loop(newCounter, first, bound, limit, step, body, execution, origin);
    }

    public Loop withExecution(Execution newExecution) {
      return new Loop(counter, first, bound, limit, step, body, newExecution, origin);
    }

    @Override
    public List<Node> children() {
      return body;
    }

    @Override
    public List<Expr> expressions() {
      return List.of(first, limit, step);
    }

    @Override
    public int depth() {
      return 1 + Node.super.depth();
    }
  }

  /** A guard, on counters or on data. In C the condition may be a number. */
  record If(Expr condition, List<Node> whenTrue, List<Node> whenFalse, Origin origin)
      implements Node {
    public If {
      whenTrue = List.copyOf(whenTrue);
      whenFalse = List.copyOf(whenFalse);
    }

    public If withCondition(Expr newCondition) {
      return new If(newCondition, whenTrue, whenFalse, origin);
    }

    public If mapBranches(UnaryOperator<List<Node>> change) {
      return new If(condition, change.apply(whenTrue), change.apply(whenFalse), origin);
    }

    @Override
    public List<Node> children() {
      return Stream.concat(whenTrue.stream(), whenFalse.stream()).toList();
    }

    @Override
    public List<Expr> expressions() {
      return List.of(condition);
    }
  }

  /**
   * {@code target = value}, or with an update such as {@code +=}.
   *
   * @param target an access, perhaps in parentheses or spelled by a macro
   */
  record Assign(Expr target, Optional<Operator> update, Expr value, Origin origin) implements Node {
    public Expr.Access written() {
      return (Expr.Access) target.bare();
    }

    @Override
    public List<Expr> expressions() {
      return List.of(target, value);
    }
  }

  /** {@code continue} or {@code cycle}, of the nearest loop around it. Never in a version. */
  record Continue(Origin origin) implements Node {}

  /** Leaves the nearest loop around it. Only Afina writes one: the author's is opaque. */
  record Break() implements Node {}

  /** A scope for what is declared in it. */
  record Block(List<Node> body, Origin origin) implements Node {
    public Block {
      body = List.copyOf(body);
    }

    @Override
    public List<Node> children() {
      return body;
    }
  }

  /**
   * A statement or a whole construct that the model has no place for, such as a call.
   *
   * @param spelling the text around the holes, one piece more than there are holes
   * @param holes the reads of loop counters for which any expression of that type may stand
   * @param why what keeps it out of the model, and where it starts
   */
  record Opaque(List<String> spelling, List<Expr> holes, Effects effects, Reason why)
      implements Node {
    public Opaque {
      spelling = List.copyOf(spelling);
      holes = List.copyOf(holes);
    }

    @Override
    public Origin origin() {
      return why.origin();
    }

    @Override
    public List<Expr> expressions() {
      return holes;
    }
  }

  /**
   * Declares a variable for the rest of the list that holds this node.
   *
   * @param extents of an array, in the order of its subscripts, which count from 0. A scratch array
   *     has none.
   * @param initial a scalar's first value, or that of each element of a scratch array
   */
  record Declare(Variable variable, List<Integer> extents, Optional<Expr> initial, Origin origin)
      implements Node {
    public Declare {
      extents = List.copyOf(extents);
    }

    /** One that Afina adds. */
    public Declare(Variable variable, List<Integer> extents, Optional<Expr> initial) {
      this(variable, extents, initial, Origin.GENERATED);
    }

    /**
     * Whether the source allocates it, with a length known only then. No version can declare it.
     */
    public boolean isScratchArray() {
      return variable.rank() > 0 && extents.isEmpty();
    }

    @Override
    public List<Expr> expressions() {
      return initial.stream().toList();
    }
  }

  /** Adds a value to the checksum of what a nest wrote. Only in a checking build. */
  record Observe(Expr value) implements Node {
    @Override
    public List<Expr> expressions() {
      return List.of(value);
    }
  }
}
