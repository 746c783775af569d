package dev.afina.polyhedral;

import dev.afina.ir.Nest;
import dev.afina.ir.Node;
import dev.afina.ir.Version;
import java.time.Duration;
import java.util.List;

/**
 * Proposes and proves versions of one nest. It holds native memory until it is closed, and serves
 * one thread at a time. Every call ends within the time limit, if need be with a refusal.
 */
public interface Optimizer extends AutoCloseable {
  /**
   * Models {@code nest} and finds its dependences.
   *
   * @throws dev.afina.ir.Refusal if it cannot be modelled; the nests inside it still may be
   */
  static Optimizer of(Nest nest, Duration timeLimit) {
    return new PolyhedralOptimizer(nest, timeLimit, false);
  }

  /** As {@link #of}, but its versions may also reorder sums and products of reals. */
  static Optimizer reassociating(Nest nest, Duration timeLimit) {
    return new PolyhedralOptimizer(nest, timeLimit, true);
  }

  /** What can be done with the nest, or why little can, as short phrases. */
  List<String> findings();

  /** The same text for nests that have the same loops and accesses, whatever their names. */
  String signature();

  /** The plans to try first, cheapest to compute first. Several may give equal versions. */
  List<Plan> candidates(Machine machine);

  /** The plans that differ from {@code plan} in one size or factor, most promising first. */
  List<Plan> neighbours(Plan plan, Machine machine);

  /**
   * The code for {@code plan}, proved to keep every dependence.
   *
   * @throws dev.afina.ir.Refusal if the plan is illegal here, or changes nothing
   */
  Version version(Plan plan);

  /**
   * The code that does as much of {@code request} as is legal.
   *
   * @throws dev.afina.ir.Refusal if none of it is
   */
  Version version(Request request, Machine machine);

  /** Code to run after the nest, that observes each element and live scalar that it wrote. */
  List<Node> footprint();

  @Override
  void close();
}
