package dev.afina.nest;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A loop, a guard or a statement. Front ends make the first four kinds; printers print all. */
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

  /**
   * Declares a variable for the rest of the list that holds this node.
   *
   * @param extents of an array, in the order of its subscripts, which count from 0
   * @param initial a scalar's first value
   */
  record Declare(Variable variable, List<Integer> extents, Optional<Expr> initial) implements Node {
    public Declare {
      extents = List.copyOf(extents);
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
