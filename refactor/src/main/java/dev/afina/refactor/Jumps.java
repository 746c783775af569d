package dev.afina.refactor;

import dev.afina.ir.Effects.Trait;
import dev.afina.ir.MissedReason;
import dev.afina.ir.Nest;
import dev.afina.ir.Node;
import dev.afina.ir.Node.Continue;
import dev.afina.ir.Node.Declare;
import dev.afina.ir.Node.Loop;
import dev.afina.ir.Node.Opaque;
import dev.afina.transform.ContinueRemoval;
import dev.afina.transform.Flow;
import dev.afina.transform.Uses;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Deals with the statements that leave an iteration early. */
final class Jumps {
  private static final int MOST_CONTINUES = 8;

  private Jumps() {}

  static Optional<Opaque> find(List<Node> nodes, Trait trait) {
    return Uses.opaques(nodes)
        .filter(opaque -> opaque.effects().traits().contains(trait))
        .findFirst();
  }

  static void forbid(List<Node> nodes, Trait trait) {
    find(nodes, trait)
        .ifPresent(opaque -> {
          throw MissedReason.JUMPS.at(opaque.origin());
        });
  }

  /** {@code nest} with guards in place of the jumps to the next iteration of its outer loops. */
  static Nest withoutOwnContinues(Nest nest) {
    return without(nest, loop -> loop.body().stream().anyMatch(Flow::mayContinue));
  }

  static Nest withoutAnyContinues(Nest nest) {
    return without(nest, loop -> continues(loop).findAny().isPresent());
  }

  private static Nest without(Nest nest, Predicate<Loop> needed) {
    List<Loop> loops =
        nest.loops().stream().map(loop -> needed.test(loop) ? guarded(loop) : loop).toList();
    return nest.withLoops(loops);
  }

  private static Loop guarded(Loop loop) {
    if (continues(loop).count() > MOST_CONTINUES) {
      throw MissedReason.JUMPS.at(continues(loop).findFirst().orElseThrow().origin());
    }
    // The rest of the body moves into the guard, and so into the scope of what that declares.
    loop.walk()
        .filter(Flow::mayContinue)
        .flatMap(node -> node.children().stream())
        .forEach(node -> {
          if (node instanceof Declare declare
              && Uses.hasNameClash(declare.variable(), List.of(loop))) {
            throw MissedReason.SHADOWS.at(node.origin(), declare.variable().name());
          }
          if (node instanceof Opaque) {
            forbid(List.of(node), Trait.DECLARES);
          }
        });
    return loop.withBody(ContinueRemoval.apply(loop.body()));
  }

  private static Stream<Node> continues(Loop loop) {
    return loop.walk().filter(Continue.class::isInstance);
  }
}
