package dev.afina.tuner;

import dev.afina.exec.recipe.Recipe;
import dev.afina.tuner.result.Milestone;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What a search has to tell.
 *
 * @param changes what its winner does, for result.json; each has at least {@code done} and {@code
 *     speedup}
 * @param details further fields of result.json
 * @param lines for the summary, before the speed-up
 * @param advice for the summary, after the check
 * @param steps how a later build can change the sources as its winner does
 */
public record Findings(
    List<?> changes,
    Map<String, ?> details,
    List<Milestone> progress,
    List<String> lines,
    List<String> advice,
    List<Recipe.Step> steps) {
  /** Those of a search that changes no source. */
  public Findings(
      List<?> changes,
      Map<String, ?> details,
      List<Milestone> progress,
      List<String> lines,
      List<String> advice) {
    this(changes, details, progress, lines, advice, List.of());
  }

  /** Those of a search that never began, whose result has these empty {@code lists}. */
  public static Findings empty(String... lists) {
    return new Findings(
        List.of(),
        Stream.of(lists).collect(Collectors.toMap(name -> name, _ -> List.of())),
        List.of(),
        List.of(),
        List.of());
  }

  public Findings with(Map<String, ?> moreDetails, List<String> newAdvice) {
    Map<String, Object> all = new TreeMap<>(details);
    all.putAll(moreDetails);
    return new Findings(changes, all, progress, lines, newAdvice, steps);
  }
}
