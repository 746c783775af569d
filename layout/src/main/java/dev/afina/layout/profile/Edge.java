package dev.afina.layout.profile;

/**
 * A transfer of control from one block to another.
 *
 * @param offset of a call, in bytes from the start of its block
 * @param entry which of the callee's entry points a call goes to
 */
public record Edge(Kind kind, Block from, Block to, int offset, int entry) {
  /** How control passes. */
  public enum Kind {
    BRANCH,
    CALL,
    /** Into an entry point or a landing pad, from wherever. */
    ARRIVAL
  }

  public static Edge branch(Block from, int successor) {
    return new Edge(Kind.BRANCH, from, new Block(from.function(), successor), 0, 0);
  }

  public static Edge arrival(Block at) {
    return new Edge(Kind.ARRIVAL, Block.OUTSIDE, at, 0, 0);
  }

  public Edge between(Block start, Block end) {
    return new Edge(kind, start, end, offset, entry);
  }
}
