package dev.afina.bytecode.lift;

import dev.afina.ir.Node;
import dev.afina.ir.Variable;
import java.util.Set;

/**
 * A loop of a running program, from its present iteration on. An {@code Observe} in it marks a
 * value that must be computable, since the original would throw if it were not.
 *
 * @param root whose first value is the input that holds its counter
 * @param results the locals that it assigns, and that later code reads
 */
public record LiftedLoop(Node.Loop root, Set<Variable> results, Inputs inputs) {}
