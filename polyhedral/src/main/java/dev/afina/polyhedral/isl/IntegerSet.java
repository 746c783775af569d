package dev.afina.polyhedral.isl;

import dev.afina.polyhedral.term.Affine;
import dev.afina.polyhedral.term.Operation;
import dev.afina.polyhedral.term.Range;
import dev.afina.polyhedral.term.Term;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/**
 * An immutable set of integer points whose coordinates have names. A name that a set does not
 * mention may have any value, so sets over different names combine freely.
 *
 * <p>To isl every name is a parameter. It becomes a dimension only for an operation that needs one.
 */
public final class IntegerSet {
  private final Isl isl;
  final Handle handle;
  private final Map<List<String>, Term> extremes = new HashMap<>();

  private record Intersection(IntegerSet left, IntegerSet right) {}

  private record Union(IntegerSet left, IntegerSet right) {}

  private record Projection(IntegerSet set, List<String> names) {}

  private record Renaming(IntegerSet set, String from, String to) {}

  IntegerSet(Isl isl, Handle handle) {
    this.isl = isl;
    this.handle = handle;
  }

  public IntegerSet and(IntegerSet other) {
    return isl.remember(
        new Intersection(this, other),
        () -> derive("isl_set_intersect", handle.copy(), other.handle.copy()));
  }

  public IntegerSet and(Term condition) {
    return condition.equals(Operation.TRUE) ? this : and(isl.set(condition));
  }

  public IntegerSet or(IntegerSet other) {
    return isl.remember(
        new Union(this, other),
        () -> derive("isl_set_union", handle.copy(), other.handle.copy()).tidied());
  }

  public IntegerSet minus(IntegerSet other) {
    return derive("isl_set_subtract", handle.copy(), other.handle.copy()).tidied();
  }

  public boolean isEmpty() {
    return isl.test("isl_set_is_empty", handle);
  }

  /** Whether {@code condition} holds at some point. */
  public boolean intersects(Term condition) {
    return !and(condition).isEmpty();
  }

  /** Whether {@code condition} holds at every point. */
  public boolean implies(Term condition) {
    return !intersects(condition.negate());
  }

  public boolean isSubsetOf(IntegerSet other) {
    return isl.test("isl_set_is_subset", handle, other.handle);
  }

  public List<String> names() {
    return IntStream.range(0, isl.integer("isl_set_dim", handle, Isl.PARAMETER))
        .mapToObj(k -> isl.text("isl_set_get_dim_name", handle, Isl.PARAMETER, k))
        .toList();
  }

  /** Eliminates {@code names}: the points at which this set holds for some values of them. */
  public IntegerSet projectOut(Collection<String> names) {
    return isl.remember(new Projection(this, List.copyOf(names)), () -> projected(names));
  }

  /** The values that {@code name} takes at any point. */
  public IntegerSet projectedOnto(String name) {
    return projectOut(names().stream().filter(other -> !other.equals(name)).toList());
  }

  private IntegerSet projected(Collection<String> names) {
    IntegerSet result = this;
    for (String name : names) {
      int position = result.position(name);
      if (position >= 0) {
        result = derive("isl_set_project_out", result.handle.copy(), Isl.PARAMETER, position, 1);
      }
    }
    return result.tidied();
  }

  /** The same set under new names, which it must not mention yet. */
  public IntegerSet renamed(Collection<String> names, UnaryOperator<String> renaming) {
    IntegerSet result = this;
    for (String name : names) {
      result = result.renamed(name, renaming.apply(name));
    }
    return result;
  }

  private IntegerSet renamed(String from, String to) {
    return isl.remember(
        new Renaming(this, from, to),
        () -> {
          int position = position(from);
          return position < 0
              ? this
              : derive("isl_set_set_dim_name", handle.copy(), Isl.PARAMETER, position, to);
        });
  }

  /** A convex superset that is bounded only by constraints like this set's own. */
  public IntegerSet hull() {
    Handle hull = isl.give("basic_set", "isl_set_simple_hull", withoutStrides().handle.copy());
    return derive("isl_set_from_basic_set", hull.copy()).withoutStrides();
  }

  /** The convex sets whose union this is. */
  public List<IntegerSet> pieces() {
    Handle list = isl.give("basic_set_list", "isl_set_get_basic_set_list", handle);
    return IntStream.range(0, isl.integer("isl_basic_set_list_size", list))
        .mapToObj(k -> isl.give("basic_set", "isl_basic_set_list_get_at", list, k))
        .map(piece -> derive("isl_set_from_basic_set", piece.copy()))
        .toList();
  }

  /** The least value of {@code name} at any point; empty if there is none. */
  public OptionalLong minimum(String name) {
    return isl.value("isl_set_dim_min_val", over(List.of(name)).copy(), 0);
  }

  /** The greatest value of {@code name} at any point; empty if there is none. */
  public OptionalLong maximum(String name) {
    return isl.value("isl_set_dim_max_val", over(List.of(name)).copy(), 0);
  }

  /** The values of {@code names} at one point of this set, which must not be empty. */
  public Map<String, Long> sample(List<String> names) {
    Handle point = isl.give("point", "isl_set_sample_point", over(names).copy());
    Map<String, Long> values = new LinkedHashMap<>();
    for (String name : names) {
      values.put(
          name,
          isl.value("isl_point_get_coordinate_val", point, Isl.OUTPUT, values.size())
              .orElseThrow());
    }
    return values;
  }

  /** A condition that, within {@code context}, holds exactly on this set. */
  public Term condition(IntegerSet context) {
    return context.isSubsetOf(this)
        ? Operation.TRUE
        : new AstBuilder(isl, context, this).condition();
  }

  /** The least value of {@code name}, in terms of the other names, wherever it has one. */
  public Term least(String name) {
    return extreme(name, "isl_set_dim_min");
  }

  /** The greatest value of {@code name}, in terms of the other names, wherever it has one. */
  public Term greatest(String name) {
    return extreme(name, "isl_set_dim_max");
  }

  private Term extreme(String name, String function) {
    return extremes.computeIfAbsent(
        List.of(name, function),
        _ -> {
          Term found = new AstBuilder(isl, projectOut(List.of(name)), this).extreme(name, function);
          isl.checkTime();
          return found;
        });
  }

  /** A loop that, within {@code context}, visits at least every value of {@code name}. */
  public Range range(String name, IntegerSet context) {
    IntegerSet values = and(context).withoutStrides().tidied();
    IntegerSet hull = values.hull();
    boolean bounded = isl.test("isl_set_is_bounded", hull.over(List.of(name)));
    return (bounded ? List.of(hull) : values.pieces())
        .stream()
            .flatMap(piece -> new AstBuilder(isl, context, piece).loopOver(name).stream())
            .reduce(Range::span)
            .orElse(new Range(Operation.FALSE, Affine.ZERO, Affine.ZERO));
  }

  /** This set with {@code names} as its dimensions, and the other names as its parameters. */
  Handle over(List<String> names) {
    IntegerSet result = derive("isl_set_from_params", mentioning(names).handle.copy());
    for (int k = 0; k < names.size(); k++) {
      int position = result.position(names.get(k));
      result =
          derive(
              "isl_set_move_dims", result.handle.copy(), Isl.OUTPUT, k, Isl.PARAMETER, position, 1);
    }
    return result.handle;
  }

  IntegerSet mentioning(List<String> names) {
    return names.stream().allMatch(name -> position(name) >= 0)
        ? this
        : and(Term.all(names.stream().map(Affine::of).map(name -> name.equalTo(name)).toList()));
  }

  IntegerSet tidied() {
    return derive("isl_set_coalesce", handle.copy());
  }

  private IntegerSet withoutStrides() {
    return derive("isl_set_remove_divs", handle.copy());
  }

  private int position(String name) {
    return isl.library.integer("isl_set_find_dim_by_name", handle, Isl.PARAMETER, name);
  }

  private IntegerSet derive(String function, Object... arguments) {
    return new IntegerSet(isl, isl.give("set", function, arguments));
  }

  /** In isl's notation, for debugging. */
  @Override
  public String toString() {
    Handle printer = isl.give("set", "isl_set_copy", handle);
    return isl.text("isl_set_to_str", printer);
  }
}
