package dev.afina.polyhedral.codegen;

import dev.afina.ir.Node;
import dev.afina.ir.Node.Loop;
import dev.afina.polyhedral.model.IterationSpace;
import dev.afina.polyhedral.model.Model;
import dev.afina.transform.Build;
import java.util.List;
import java.util.Optional;

/** Writes the parts of a refactoring that come from its model, and not from the author's text. */
public final class RefactoringCodegen {
  private final CodeBuilder builder;

  public RefactoringCodegen(Model model) {
    builder = CodeBuilder.of(model);
  }

  /**
   * Loops that visit the points of {@code inside}, which lies in {@code loops}, in another order.
   *
   * @param order indices into {@code loops}, whose steps are all 1 or -1
   * @param guarded whether {@link #guard} will bound the parameters
   * @throws dev.afina.ir.Refusal if the new bounds could overflow
   */
  public List<Node> permute(
      List<Loop> loops, IterationSpace inside, List<Integer> order, boolean guarded) {
    return new LoopPermutation(builder, loops, inside, guarded).write(order);
  }

  /**
   * Runs {@code changed} where the model holds, and else {@code original}.
   *
   * @throws dev.afina.ir.Refusal if that cannot be tested
   */
  public List<Node> guard(List<Node> changed, List<Node> original) {
    AliasChecks.check(builder.model());
    Guard guard = Guard.of(builder, List.of(), Optional.of(new AliasChecks(builder)), "safe");
    return Build.joined(guard.setup(), Build.either(guard.condition(), changed, original));
  }
}
