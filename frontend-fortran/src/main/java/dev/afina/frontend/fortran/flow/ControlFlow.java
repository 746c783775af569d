package dev.afina.frontend.fortran.flow;

import dev.afina.frontend.fortran.parse.Action;
import dev.afina.frontend.fortran.parse.Syntax;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The control-flow graph of a unit's steps. The position after the last is the return. */
final class ControlFlow {
  private final Structure structure;
  private final Map<Integer, List<Integer>> predecessors = new HashMap<>();

  ControlFlow(Structure structure, Regions regions) {
    this.structure = structure;
    for (int position = 0; position < structure.size(); position++) {
      link(position, structure.jumpTargets(position));
      link(position, following(position, structure.syntax(position)));
    }
    // A directive's region may assign only private copies, so add an edge that bypasses it.
    regions.all().forEach(region -> link(region.start(), List.of(after(region.end()))));
  }

  private void link(int position, List<Integer> successors) {
    successors.forEach(
        next -> predecessors.computeIfAbsent(next, _ -> new ArrayList<>()).add(position));
  }

  List<Integer> predecessors(int position) {
    return predecessors.getOrDefault(position, List.of());
  }

  /** The step after the one at {@code position}; after a branch, the end of its construct. */
  int after(int position) {
    int next = position + 1;
    return next < structure.size() && structure.syntax(next) instanceof Action.Branch
        ? structure.end(next)
        : next;
  }

  private List<Integer> following(int position, Syntax syntax) {
    return switch (syntax) {
      case Action.Do _ -> List.of(after(position), after(structure.end(position)));
      case Action.Close close when close.ofLoop() ->
          List.of(after(structure.around(position).findFirst().orElse(position)), after(position));
      case Action.Open open
          when open.construct() != Action.Construct.BLOCK
              && open.construct() != Action.Construct.ASSOCIATE ->
          List.of(after(position), structure.nextBranch(position));
      case Action.Branch branch
          when !branch.reads().isEmpty()
              || structure.nextBranch(position) != structure.end(position) ->
          List.of(after(position), structure.nextBranch(position));
      case Action.Guarded guarded ->
          Stream.concat(following(position, guarded.action()).stream(), Stream.of(after(position)))
              .toList();
      case Action.Cycle(String name) -> List.of(structure.endOfNamed(position, name));
      case Action.Exit(String name) -> List.of(after(structure.endOfNamed(position, name)));
      case Action.GoTo _ -> List.of();
      case Action.Other other when !other.fallsThrough() -> List.of();
      default -> List.of(after(position));
    };
  }
}
