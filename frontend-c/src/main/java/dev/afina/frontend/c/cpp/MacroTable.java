package dev.afina.frontend.c.cpp;

import dev.afina.frontend.Reachable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The definitions of each macro in all builds, as far as the source text shows them. */
public final class MacroTable {
  private final Map<String, List<MacroChange>> changes = new HashMap<>();
  private final Map<String, List<Macro>> definitions = new HashMap<>();
  private final Map<String, Set<String>> words = new HashMap<>();

  /** Changes are added in the order of their positions. */
  void add(MacroChange change) {
    List<MacroChange> earlier = changes.computeIfAbsent(change.name(), _ -> new ArrayList<>());
    if (!change.branch().isDead() && !isNeedlessDefault(change, earlier)) {
      earlier.add(change);
    }
  }

  /** Whether {@code change} is a default for a macro that all builds have already defined. */
  private static boolean isNeedlessDefault(MacroChange change, List<MacroChange> earlier) {
    Predicate<Condition> lacksIt = condition -> condition.lacks(change.name());
    return !change.branch().isActive()
        && change.branch().conditions().stream().anyMatch(lacksIt)
        && earlier.reversed().stream()
            .takeWhile(other -> other.text().isPresent())
            .anyMatch(other ->
                other.source() == MacroChange.Source.AUTHOR
                    && other.branch().conditions().stream().allMatch(lacksIt));
  }

  public List<MacroChange> changesOf(String name) {
    return changes.getOrDefault(name, List.of());
  }

  /** The changes between two positions, given in either order. */
  public List<MacroChange> between(String name, int one, int other) {
    return changesOf(name).stream()
        .filter(change ->
            Math.min(one, other) <= change.position() && change.position() < Math.max(one, other))
        .toList();
  }

  /** The change that is in force at {@code position} in this build. */
  public Optional<MacroChange> current(String name, int position) {
    return changesOf(name).reversed().stream()
        .filter(change -> change.position() < position && change.branch().isActive())
        .findFirst();
  }

  /** The changes that would replace the {@link #current} one if their branches were compiled. */
  public List<MacroChange> alternatives(String name, int position) {
    return changesOf(name).reversed().stream()
        .filter(change -> change.position() < position)
        .takeWhile(change -> !change.branch().isActive())
        .toList()
        .reversed();
  }

  /** The definitions that may be in force in a build that skips {@code change}. */
  public List<MacroChange> fallbacks(MacroChange change) {
    List<MacroChange> fallbacks = new ArrayList<>();
    MacroChange later = change;
    for (MacroChange earlier : between(change.name(), -1, change.position()).reversed()) {
      if (!later.isConditional()) {
        break;
      }
      later = earlier;
      if (earlier.text().isPresent()) {
        fallbacks.add(earlier);
      }
    }
    return fallbacks;
  }

  /** All definitions of {@code name} but the standard library's. */
  public Stream<Macro> definitionsOf(String name) {
    return definitions.computeIfAbsent(name, this::findDefinitions).stream();
  }

  private List<Macro> findDefinitions(String name) {
    return changesOf(name).stream()
        .filter(change -> change.source() != MacroChange.Source.STANDARD)
        .flatMap(change -> change.macro().stream())
        .distinct()
        .toList();
  }

  /** {@code name}, and every token that it may expand to in some build. */
  public Set<String> wordsOf(String name) {
    return changes.containsKey(name) ? words.computeIfAbsent(name, this::findWords) : Set.of(name);
  }

  private Set<String> findWords(String name) {
    return Reachable.from(
        Set.of(name), word -> definitionsOf(word).flatMap(macro -> macro.words().stream()));
  }

  /** Whether another build may expand {@code name} differently. */
  public boolean varies(String name) {
    return wordsOf(name).stream()
        .flatMap(word -> changesOf(word).stream())
        .anyMatch(change ->
            change.source() == MacroChange.Source.BUILD
                || (change.source() == MacroChange.Source.AUTHOR && change.isConditional()));
  }
}
