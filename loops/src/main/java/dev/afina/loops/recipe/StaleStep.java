package dev.afina.loops.recipe;

import dev.afina.exec.recipe.Recipe;
import dev.afina.ir.Origin;

/**
 * A step of a recipe that this build cannot follow.
 *
 * @param place where its code is now, with the file named as in the recipe
 */
public record StaleStep(Recipe.Step step, Origin place, String why) {
  public static final String ID = "stale-step";

  public static StaleStep of(Recipe.Step step, String why) {
    return new StaleStep(step, new Origin(step.file(), 1, 1), why);
  }

  public String message() {
    return "the recipe's step for %s no longer holds, so the original stays: %s"
        .formatted(Address.of(step).phrase(), why);
  }
}
