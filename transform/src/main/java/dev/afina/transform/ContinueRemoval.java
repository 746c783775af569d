package dev.afina.transform;

import dev.afina.ir.Node;
import dev.afina.ir.Node.Block;
import dev.afina.ir.Node.Continue;
import dev.afina.ir.Node.If;
import dev.afina.ir.Node.Loop;
import java.util.ArrayList;
import java.util.List;

/** {@code if (c) continue; rest} becomes {@code if (!c) rest}. */
public final class ContinueRemoval {
  private ContinueRemoval() {}

  public static List<Node> apply(List<Node> body) {
    List<Node> result = new ArrayList<>();
    for (Node node : body) {
      List<Node> rest = body.subList(result.size() + 1, body.size());
      switch (node) {
        case Continue _ -> {
          return result;
        }
        case If guard when Flow.mayContinue(guard) -> {
          result.add(branching(guard, rest));
          return result;
        }
        case Block block when Flow.mayContinue(block) -> {
          result.add(new Block(apply(Build.joined(block.body(), rest)), block.origin()));
          return result;
        }
        case Block block -> result.add(new Block(apply(block.body()), block.origin()));
        case If guard -> result.add(branching(guard, List.of()));
        case Loop loop -> result.add(loop.withBody(apply(loop.body())));
        default -> result.add(node);
      }
    }
    return result;
  }

  private static If branching(If guard, List<Node> rest) {
    List<Node> whenTrue = apply(Build.joined(guard.whenTrue(), rest));
    List<Node> whenFalse = apply(Build.joined(guard.whenFalse(), rest));
    return whenTrue.isEmpty()
        ? new If(Rewrite.not(guard.condition()), whenFalse, List.of(), guard.origin())
        : new If(guard.condition(), whenTrue, whenFalse, guard.origin());
  }
}
