package dev.afina.frontend.fortran.flow;

import dev.afina.frontend.fortran.parse.Action;
import dev.afina.frontend.fortran.scan.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The parts of a unit that the author's OpenMP and OpenACC directives apply to. */
public final class Regions {
  /**
   * The steps from a directive through its end.
   *
   * @param loop the position of the loop that it applies to, or -1
   */
  public record Region(int start, int end, int loop, Clauses clauses, Statement.Kind kind) {}

  private final Structure structure;
  private final List<Region> regions = new ArrayList<>();

  /** For each step, the regions that contain it or apply to it. */
  private final Map<Integer, List<Region>> byLoop = new HashMap<>();

  private final Map<Integer, Region> byStart = new HashMap<>();

  public Regions(Structure structure) {
    this.structure = structure;
    List<Integer> open = new ArrayList<>();
    for (int position = 0; position < structure.size(); position++) {
      Optional<Clauses> clauses = clausesAt(position).filter(found -> !found.words().isEmpty());
      if (clauses.isEmpty()) {
        continue;
      }
      if (clauses.get().bindsLoop()) {
        addLoop(position, clauses.get());
      } else if (clauses.get().isEnd()) {
        addBlock(open, position, clauses.get());
      } else {
        open.add(position);
      }
    }
    for (Region region : regions) {
      byStart.putIfAbsent(region.start(), region);
      IntStream.rangeClosed(region.start(), region.end())
          .forEach(head -> byLoop.computeIfAbsent(head, _ -> new ArrayList<>()).add(region));
    }
  }

  private Optional<Clauses> clausesAt(int position) {
    return Optional.of(position)
        .filter(at -> at < structure.size())
        .map(structure::statement)
        .filter(statement ->
            statement.kind() == Statement.Kind.OPEN_MP
                || statement.kind() == Statement.Kind.OPEN_ACC)
        .map(statement -> Clauses.of(statement.text()));
  }

  private void addLoop(int start, Clauses clauses) {
    int loop = start;
    while (loop + 1 < structure.size() && structure.syntax(loop) instanceof Action.Directive) {
      loop++;
    }
    if (!clauses.isEnd() && structure.syntax(loop) instanceof Action.Do) {
      int end = structure.end(loop);
      boolean closed =
          clausesAt(end + 1).filter(next -> next.isEnd() && next.bindsLoop()).isPresent();
      regions.add(
          new Region(
              start, closed ? end + 1 : end, loop, clauses, structure.statement(start).kind()));
    }
  }

  private void addBlock(List<Integer> open, int end, Clauses closing) {
    for (int index = open.size() - 1; index >= 0; index--) {
      int start = open.get(index);
      Clauses opening = clausesAt(start).orElseThrow();
      if (opening.words().equals(closing.words())) {
        regions.add(new Region(start, end, -1, opening, structure.statement(start).kind()));
        open.remove(/* index */ index);
        return;
      }
    }
  }

  public List<Region> all() {
    return regions;
  }

  Optional<Region> startingAt(int position) {
    return Optional.ofNullable(byStart.get(position));
  }

  private Stream<Region> meeting(DoLoop loop) {
    return byLoop.getOrDefault(loop.start(), List.of()).stream();
  }

  /** The regions of the directives that stand right before {@code loop} and apply to it. */
  public List<Region> of(DoLoop loop) {
    return meeting(loop).filter(region -> region.loop() == loop.start()).toList();
  }

  /** The loop that opens at {@code head}, with the directives and hints that go with it. */
  public StepRange withDirectives(int head) {
    List<Region> own = of(DoLoop.at(head, structure));
    int first = own.stream().mapToInt(Region::start).min().orElse(head);
    while (first > 0 && structure.statement(first - 1).kind() == Statement.Kind.HINT) {
      first--;
    }
    return new StepRange(
        first, own.stream().mapToInt(Region::end).max().orElse(structure.end(head)));
  }

  /** The regions that contain {@code loop}, other than its own. */
  public List<Region> around(DoLoop loop) {
    return meeting(loop)
        .filter(region -> region.start() < loop.start() && loop.end() <= region.end())
        .filter(region -> region.loop() != loop.start())
        .toList();
  }

  /** Whether a directive on an outer loop applies to {@code loop} too, as with {@code collapse}. */
  public boolean isCollapsed(DoLoop loop) {
    return around(loop).stream()
        .filter(region -> region.loop() >= 0)
        .anyMatch(region ->
            region.clauses().loopsBound()
                > structure
                    .around(loop.start())
                    .filter(head ->
                        head >= region.loop() && structure.syntax(head) instanceof Action.Do)
                    .count());
  }
}
