package dev.afina.polyhedral.model;

import dev.afina.ir.Expr;

/**
 * An integer expression that the nest does not change.
 *
 * @param alwaysValid whether it may be evaluated even when the nest would not evaluate it
 */
public record Parameter(String name, Expr value, boolean alwaysValid) implements Precondition {}
