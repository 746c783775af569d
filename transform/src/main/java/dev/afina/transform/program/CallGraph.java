package dev.afina.transform.program;

import dev.afina.ir.Origin;
import dev.afina.transform.program.Outline.Mention;
import dev.afina.transform.program.Outline.Procedure;
import dev.afina.transform.program.Outline.Use;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Links the outlines of a program's files: who names each procedure and global, and in what order.
 */
public final class CallGraph {

  private static final Comparator<Origin> IN_TEXT =
      Comparator.comparingInt(Origin::line).thenComparingInt(Origin::column);

  /** A procedure or a global, with its {@code file} if it is private to that. */
  public record Name(String text, Optional<Path> file) {}

  /** A mention in a file. */
  public record Place(Path file, Mention mention) {}

  private final Map<Path, Outline> outlines;
  private final Predicate<String> isNamedOutside;
  private final Map<Name, List<Place>> places = new HashMap<>();
  private final Map<Name, List<Procedure>> procedures = new HashMap<>();
  private final Map<Name, Integer> definitions = new HashMap<>();

  /**
   * Code without an outline, such as a library's callers, may use each name that {@code
   * isNamedOutside}.
   */
  public CallGraph(Map<Path, Outline> outlines, Predicate<String> isNamedOutside) {
    this.outlines = outlines;
    this.isNamedOutside = isNamedOutside;
    outlines.forEach((file, outline) -> {
      outline
          .mentions()
          .forEach(mention ->
              places
                  .computeIfAbsent(nameOf(file, mention.name()), _ -> new ArrayList<>())
                  .add(new Place(file, mention)));
      outline
          .procedures()
          .forEach(procedure ->
              procedures
                  .computeIfAbsent(nameOf(file, procedure.name()), _ -> new ArrayList<>())
                  .add(procedure));
      outline
          .variables()
          .forEach(variable -> definitions.merge(nameOf(file, variable), 1, Integer::sum));
    });
  }

  /** What {@code text} stands for in {@code file}, unless a local hides it. */
  public Name nameOf(Path file, String text) {
    Outline outline = outlines.get(file);
    return new Name(
        text, Optional.of(file).filter(_ -> outline != null && outline.privates().contains(text)));
  }

  public Stream<Place> placesIn(Path file) {
    return Optional.ofNullable(outlines.get(file)).stream()
        .flatMap(outline -> outline.mentions().stream())
        .map(mention -> new Place(file, mention));
  }

  /** The procedure in which {@code place} stands. */
  public Name holderOf(Place place) {
    return nameOf(place.file(), place.mention().procedure());
  }

  /** Empty unless there is just one of that name. */
  public Optional<Procedure> procedure(Name name) {
    return Optional.ofNullable(procedures.get(name))
        .filter(all -> all.size() == 1)
        .map(List::getFirst);
  }

  /** All uses of one variable or one procedure. Empty if there may be others. */
  public Optional<List<Place>> usesOf(Name name) {
    boolean isOne =
        definitions.getOrDefault(name, 0) + procedures.getOrDefault(name, List.of()).size() == 1;
    boolean isMain = procedure(name).filter(Procedure::isMain).isPresent();
    return Optional.of(places.getOrDefault(name, List.of()))
        .filter(
            _ -> isOne && (isMain || name.file().isPresent() || !isNamedOutside.test(name.text())));
  }

  /**
   * Whether the program has made its last store to {@code variable} before it first comes to any of
   * {@code points}.
   */
  public boolean isSettledAt(Name variable, List<Place> points) {
    Optional<List<Place>> stores =
        usesOf(variable)
            .map(all -> all.stream().filter(place -> place.mention().use() != Use.READ).toList())
            .filter(all -> all.stream().noneMatch(place -> place.mention().use() == Use.ESCAPE))
            .flatMap(this::withCalls);
    if (stores.filter(List::isEmpty).isPresent()) {
      return true;
    }
    Optional<Set<Place>> later = withCalls(points).map(Set::copyOf);
    List<Name> mains =
        procedures.keySet().stream()
            .filter(name ->
                procedures.getOrDefault(name, List.of()).stream().anyMatch(Procedure::isMain))
            .toList();
    return stores.isPresent()
        && later.isPresent()
        && mains.size() == 1
        && usesOf(mains.getFirst()).filter(List::isEmpty).isPresent()
        // Such a procedure may be a constructor.
        && later.get().stream()
            .map(this::holderOf)
            .allMatch(holder -> holder.equals(mains.getFirst()) || places.containsKey(holder))
        && precede(Set.copyOf(stores.get()), later.get(), mains.getFirst());
  }

  /** With all calls that may lead to one of {@code targets}. Empty if these are not known. */
  private Optional<List<Place>> withCalls(List<Place> targets) {
    List<Place> all = new ArrayList<>(targets);
    Set<Name> seen = new HashSet<>();
    for (int at = 0; at < all.size(); at++) {
      Name holder = holderOf(all.get(at));
      if (seen.add(holder)) {
        Optional<List<Place>> calls =
            usesOf(holder)
                .filter(uses -> uses.stream().allMatch(place -> place.mention().use() == Use.CALL));
        if (calls.isEmpty()) {
          return Optional.empty();
        }
        all.addAll(calls.get());
      }
    }
    return Optional.of(all);
  }

  /**
   * Whether, in one run of {@code holder}, nothing {@code earlier} can follow anything {@code
   * later}.
   */
  private boolean precede(Set<Place> earlier, Set<Place> later, Name holder) {
    Predicate<Place> isHere = place -> holderOf(place).equals(holder);
    for (Place first : earlier.stream().filter(isHere).toList()) {
      for (Place second : later.stream().filter(isHere).toList()) {
        Name callee = nameOf(first.file(), first.mention().name());
        boolean holds =
            first.equals(second)
                ? !first.mention().repeats()
                    && places.getOrDefault(callee, List.of()).size() == 1
                    && precede(earlier, later, callee)
                : standsBefore(first.mention(), second.mention());
        if (!holds || procedure(holder).filter(found -> !found.jumps()).isEmpty()) {
          return false;
        }
      }
    }
    return true;
  }

  private static boolean standsBefore(Mention first, Mention second) {
    return !first.statements().isEmpty()
        && !second.statements().isEmpty()
        && IN_TEXT.compare(first.statements().getFirst(), second.statements().getFirst()) < 0;
  }
}
