package dev.afina.polyhedral.schedule;

import dev.afina.ir.Variable;
import dev.afina.polyhedral.model.Dependence;
import dev.afina.polyhedral.model.Statement;
import dev.afina.polyhedral.schedule.Schedule.Span;
import dev.afina.polyhedral.term.Affine;
import dev.afina.transform.Lists;
import dev.afina.transform.Temporary;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The outer loops that are chosen so far, and the dependences that they leave.
 *
 * @param fixed the axes that have one value
 * @param tiled the axes that are confined to a tile
 * @param pending the dependences that those loops may not have satisfied
 */
record PartialSchedule(
    AffineSchedule affine,
    List<Axis> fixed,
    List<Span> tiled,
    boolean threaded,
    List<Dependence> pending) {

  List<Axis> open(Statement statement) {
    return affine.axesOf(statement).stream().filter(axis -> !fixed.contains(axis)).toList();
  }

  /** The open axes that all of {@code part} has in common, outermost first. */
  List<Axis> shared(List<Statement> part) {
    return open(part.getFirst()).stream()
        .takeWhile(axis -> axis.values().keySet().containsAll(part))
        .toList();
  }

  /** The outer shared axes that may be taken in any order. */
  List<Axis> band(List<Statement> part) {
    List<Axis> shared = shared(part);
    List<Axis> band = shared.stream().takeWhile(axis -> axis.respects(pending)).toList();
    return band.isEmpty() ? shared.stream().limit(1).toList() : band;
  }

  boolean isPerfect(List<Statement> part, List<Axis> band) {
    return part.stream().allMatch(statement -> open(statement).size() == band.size());
  }

  PartialSchedule within(List<Statement> part) {
    return new PartialSchedule(
        affine,
        fixed,
        tiled,
        threaded,
        pending.stream().filter(dependence -> dependence.isWithin(part)).toList());
  }

  PartialSchedule fixing(Axis axis) {
    return new PartialSchedule(
        affine, Lists.append(fixed, axis), tiled, threaded, axis.inside(pending));
  }

  /** The tile to which {@code axis} is confined, if any. */
  Optional<Span> tileOf(Axis axis) {
    return tiled.stream().filter(span -> span.axis().equals(axis)).findFirst();
  }

  /** Whether {@code axis} carries no dependence but reductions that an OpenMP clause can name. */
  boolean allowsThreads(Axis axis) {
    return axis.crossing(pending).stream()
        .allMatch(dependence ->
            dependence.commutes()
                && dependence.variable().rank() == 0
                && dependence.variable().home() == Variable.Home.OUTSIDE);
  }

  PartialSchedule tiling(List<Span> spans) {
    return new PartialSchedule(
        affine, fixed, Stream.concat(tiled.stream(), spans.stream()).toList(), threaded, pending);
  }

  PartialSchedule threading(boolean threads) {
    return new PartialSchedule(affine, fixed, tiled, threaded || threads, pending);
  }

  /** Whether so few copies of {@code temporary} are left that they fit in a small buffer. */
  boolean confines(Temporary temporary, Statement user) {
    return user.dimensions().subList(0, temporary.depth()).stream()
        .allMatch(name ->
            Stream.concat(fixed.stream(), tiled.stream().map(Span::axis))
                .anyMatch(axis -> axis.value(user).coefficient(name) != 0));
  }

  /**
   * {@code axis} without the skew and shift that no longer matter, so that a loop which has the
   * author's statements to itself runs over the author's counter.
   */
  Axis straightened(Axis axis, List<Statement> part) {
    Statement first = part.getFirst();
    if (part.stream().anyMatch(other -> !axis.value(other).equals(axis.value(first)))) {
      return axis;
    }
    Set<String> moving = new HashSet<>(first.dimensions());
    for (Axis outer : fixed) {
      List<String> names = outer.value(first).names().filter(moving::contains).toList();
      if (names.size() == 1 && part.stream().map(outer::value).distinct().count() == 1) {
        moving.remove(names.getFirst());
      }
    }
    Affine value = axis.value(first).keeping(moving::contains);
    return new Axis(
        part.stream().collect(Collectors.toMap(statement -> statement, _ -> value)),
        axis.descending());
  }
}
