package dev.afina.polyhedral.schedule;

import dev.afina.polyhedral.model.Model;
import dev.afina.polyhedral.model.SourceLoop;
import dev.afina.polyhedral.model.Statement;
import dev.afina.polyhedral.schedule.Schedule.Grain;
import dev.afina.polyhedral.schedule.Schedule.Span;
import dev.afina.polyhedral.schedule.Schedule.Strip;
import dev.afina.transform.Lists;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Says in the user's terms how a schedule differs from the original. */
public final class ScheduleSummary {
  /** In the order in which a person would do them. */
  public enum Step {
    FISSION,
    FUSION,
    SKEW,
    ORDER,
    TILES,
    DIAMONDS,
    PACKING,
    JAM,
    THREADS
  }

  private final Map<Step, Set<String>> phrases = new TreeMap<>();
  private final Map<Statement, List<Strip>> paths = new LinkedHashMap<>();

  public ScheduleSummary(Schedule schedule) {
    visit(schedule, List.of(), List.of());
    // The order of shallower loops is reported only if the deepest ones keep theirs.
    Model.deepest(schedule.statements()).forEach(this::compareOrder);
    if (!has(Step.ORDER)) {
      schedule.statements().forEach(this::compareOrder);
    }
    paths.forEach((first, firstPath) ->
        paths.forEach(
            (second, secondPath) -> compareSharing(first, firstPath, second, secondPath)));
  }

  public List<String> phrases() {
    return phrases.values().stream().flatMap(Set::stream).toList();
  }

  public boolean has(Step step) {
    return phrases.containsKey(step);
  }

  private void visit(Schedule schedule, List<Span> tiles, List<Strip> path) {
    List<Statement> statements = schedule.statements();
    switch (schedule) {
      case Strip strip when strip.grain() == Grain.TILE -> {
        noteThreads(strip);
        visit(strip.body(), Lists.append(tiles, new Span(strip.axis(), strip.width())), path);
        return;
      }
      case Schedule.Wavefront(List<Span> spans, Schedule body) -> {
        add(
            Step.THREADS,
            "threads along the diagonals of the %s tiles",
            spans.stream()
                .map(span -> name(span.axis(), statements))
                .distinct()
                .collect(Collectors.joining(", ")));
        visit(body, Stream.concat(tiles.stream(), spans.stream()).toList(), path);
        return;
      }
      case Schedule.Pack pack -> {
        pack.operands()
            .forEach(
                operand -> add(Step.PACKING, "packed %s", operand.reference().variable().name()));
        visit(pack.body(), List.of(), path);
      }
      case Strip strip -> {
        noteThreads(strip);
        visit(
            strip.body(),
            List.of(),
            strip.grain() == Grain.POINT ? Lists.append(path, strip) : path);
      }
      case Schedule.Sequence sequence -> {
        // The tile loops around the parts and those in the deepest part are reported as one tiling.
        Statement deepest = Model.deepest(statements).getLast();
        sequence
            .parts()
            .forEach(
                part -> visit(part, part.statements().contains(deepest) ? tiles : List.of(), path));
        return;
      }
      case Schedule.Jam jam -> {
        add(Step.JAM, "unrolled and jammed %s", sizes(jam.block(), statements));
        if (jam.lanes() > 1) {
          add(
              Step.JAM,
              "ran %s in vector lanes around %s",
              name(jam.block().getLast().axis(), statements),
              name(jam.inner(), statements));
        }
        visit(jam.unjammed(), List.of(), path);
      }
      case Schedule.Leaf _ -> statements.forEach(statement -> paths.put(statement, path));
    }
    if (!tiles.isEmpty()) {
      add(Step.TILES, "tiled %s", sizes(tiles, statements));
      noteDiamonds(tiles, statements);
      tiles.stream()
          .filter(tile -> tile.axis().isSkewed(statements))
          .forEach(tile -> add(Step.SKEW, "skewed %s", name(tile.axis(), statements)));
    }
  }

  /** Two sides of a diamond run through one loop in opposite directions. */
  private void noteDiamonds(List<Span> tiles, List<Statement> statements) {
    Statement deepest = Model.deepest(statements).getLast();
    String counters =
        deepest.space().loops().stream()
            .filter(loop ->
                tiles.stream()
                        .map(tile -> tile.axis().time(deepest).coefficient(loop.dimension()))
                        .filter(coefficient -> coefficient != 0)
                        .map(Long::signum)
                        .distinct()
                        .count()
                    > 1)
            .map(loop -> loop.counter().name())
            .collect(Collectors.joining(", "));
    if (!counters.isEmpty()) {
      add(Step.DIAMONDS, "diamond tiles along %s", counters);
    }
  }

  private void noteThreads(Strip strip) {
    if (strip.threads()) {
      add(Step.THREADS, "threads on %s", name(strip.axis(), strip.statements()));
    }
  }

  private void compareOrder(Statement statement) {
    List<SourceLoop> order = new ArrayList<>();
    for (Strip strip : paths.getOrDefault(statement, List.of())) {
      List<SourceLoop> moved =
          strip.axis().loops(statement).stream().filter(loop -> !order.contains(loop)).toList();
      order.addAll(moved);
      if (!moved.isEmpty() && strip.axis().isSkewed(List.of(statement))) {
        add(Step.SKEW, "skewed %s", moved.getLast().counter().name());
      }
    }
    if (!order.equals(statement.space().loops().stream().filter(order::contains).toList())) {
      add(
          Step.ORDER,
          "loop order %s",
          order.stream().map(loop -> loop.counter().name()).collect(Collectors.joining(", ")));
    }
  }

  private void compareSharing(
      Statement first, List<Strip> firstPath, Statement second, List<Strip> secondPath) {
    List<SourceLoop> before =
        first.space().loops().stream().takeWhile(second.space().loops()::contains).toList();
    List<Strip> after = firstPath.stream().takeWhile(secondPath::contains).toList();
    if (after.size() < Math.min(before.size(), Math.min(firstPath.size(), secondPath.size()))) {
      add(Step.FISSION, "split the loop on %s", before.get(after.size()).counter().name());
    } else if (after.size() > before.size() && first.index() < second.index()) {
      add(
          Step.FUSION,
          "fused the loops on %s",
          name(after.get(before.size()).axis(), List.of(first, second)));
    }
  }

  private static String sizes(List<Span> spans, List<Statement> statements) {
    return spans.stream()
        .map(span -> name(span.axis(), statements) + " by " + span.width())
        .distinct()
        .collect(Collectors.joining(", "));
  }

  private static String name(Axis axis, List<Statement> statements) {
    return axis.sourceLoop(statements).counter().name();
  }

  private void add(Step step, String template, String... names) {
    phrases
        .computeIfAbsent(step, _ -> new LinkedHashSet<>())
        .add(template.formatted((Object[]) names));
  }
}
