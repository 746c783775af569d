package dev.afina.ir;

/**
 * Two variables that may share storage.
 *
 * @param testable whether their addresses can be compared at run time, by {@link Expr.Disjoint}
 */
public record Overlap(Variable first, Variable second, boolean testable) {}
