package dev.afina.tuner.out;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.afina.exec.recipe.Recipe;
import dev.afina.exec.recipe.RecipeText;
import dev.afina.tuner.change.ChangeSet;
import dev.afina.tuner.change.FileChange;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Puts the winner of an out folder into its project's recipe, beside those for other processors.
 */
public final class RecipeChange {
  private RecipeChange() {}

  /** For the project in {@code root}. Empty if the winner has nothing that a recipe can hold. */
  public static Optional<ChangeSet> of(OutFolder out, Path root) throws IOException {
    if (!out.isOfWinner(OutFolder.RECIPE)) {
      return Optional.empty();
    }
    Recipe.Winner winner =
        RecipeText.read(out.requireIntact(OutFolder.RECIPE)).winners().getFirst();
    Path recipe = root.resolve(Recipe.NAME);
    String before = contentsOf(recipe);
    if (Files.exists(recipe)) {
      // What cannot be read is not written to either.
      var _ = RecipeText.read(recipe);
    }
    // Only the winner's lines are encoded, so that the user's comments keep their bytes.
    String after =
        RecipeText.with(
            Files.exists(recipe) ? before : RecipeText.head(),
            winner,
            line -> new String(line.getBytes(UTF_8), ISO_8859_1));
    List<FileChange> changes = new ArrayList<>(List.of(new FileChange(recipe, before, after)));
    Path counts = root.resolve(Recipe.countsFor(winner.processor()));
    Path stored = out.requireIntact(OutFolder.COUNTS);
    for (Path name :
        out.winnerFiles().stream()
            .filter(each -> each.startsWith(OutFolder.COUNTS))
            .map(OutFolder.COUNTS::relativize)
            .toList()) {
      changes.add(
          new FileChange(
              counts.resolve(name),
              contentsOf(counts.resolve(name)),
              contentsOf(stored.resolve(name))));
    }
    return Optional.of(new ChangeSet(root, changes));
  }

  private static String contentsOf(Path file) throws IOException {
    return Files.exists(file) ? Files.readString(file, ISO_8859_1) : FileChange.ABSENT;
  }
}
