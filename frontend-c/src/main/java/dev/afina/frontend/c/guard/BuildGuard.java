package dev.afina.frontend.c.guard;

import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A compile-time test that passes only in the builds in which the nest means what it does here.
 *
 * @param conditions the terms of an {@code #if}
 * @param comparisons constant expressions in GNU C, for what the preprocessor cannot see
 * @param sizes further comparisons, for code that prints the statements anew and does not copy them
 * @param headers the headers that were read
 */
public record BuildGuard(
    List<Term> conditions, List<String> comparisons, List<String> sizes, Set<Path> headers) {
  /** The macro that turns an expansion into a string. */
  public static final String TEXT = "AFINA_TEXT";

  /** An operand of {@code &&}, and the file whose conditional it comes from. */
  public record Term(String text, Path file) {}

  /**
   * The guard for a file that is included in several places, all with the same comparisons. A
   * header that all of them read may take a different branch in each.
   */
  public static BuildGuard ofAll(List<BuildGuard> guards) {
    BuildGuard first = guards.getFirst();
    Predicate<Term> isShared =
        term -> guards.stream().allMatch(guard -> guard.headers().contains(term.file()));
    Set<Term> terms = new LinkedHashSet<>();
    for (BuildGuard guard : guards) {
      guard.conditions().stream()
          .filter(term ->
              !isShared.test(term)
                  || guards.stream().allMatch(other -> other.conditions().contains(term)))
          .forEach(terms::add);
    }
    List<List<Term>> choices =
        guards.stream()
            .map(
                guard -> guard.conditions().stream().filter(term -> !terms.contains(term)).toList())
            .distinct()
            .toList();
    if (choices.stream().noneMatch(List::isEmpty)) {
      String anyOf =
          choices.stream()
              .map(choice ->
                  choice.stream().map(Term::text).collect(Collectors.joining(" && ", "(", ")")))
              .collect(Collectors.joining(" || ", "(", ")"));
      terms.add(new Term(anyOf, choices.getFirst().getFirst().file()));
    }
    return new BuildGuard(List.copyOf(terms), first.comparisons(), first.sizes(), first.headers());
  }

  public BuildGuard and(List<String> moreConditions, List<String> moreComparisons, Path file) {
    return new BuildGuard(
        Stream.concat(
                conditions.stream(), moreConditions.stream().map(text -> new Term(text, file)))
            .toList(),
        Stream.concat(comparisons.stream(), moreComparisons.stream()).toList(),
        sizes,
        headers);
  }

  /** Whether it passes in every build. */
  public boolean isEmpty() {
    return conditions.isEmpty() && comparisons.isEmpty();
  }

  /** The expression of the {@code #if}. */
  public String expression() {
    return Stream.concat(
            Stream.of("defined(__GNUC__)").filter(_ -> !comparisons.isEmpty()),
            conditions.stream().map(Term::text))
        .distinct()
        .collect(Collectors.joining(" && "));
  }

  /** The directives that the comparisons need. */
  public List<String> definitions() {
    return comparisons.stream().anyMatch(comparison -> comparison.contains(TEXT))
        ? List.of("#define AFINA_QUOTE(x) #x", "#define " + TEXT + "(x) AFINA_QUOTE(x)")
        : List.of();
  }
}
