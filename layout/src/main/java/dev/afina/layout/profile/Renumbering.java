package dev.afina.layout.profile;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Carries what is known of a program's blocks over to a later profile, which may be of another
 * build. In a function whose code has changed, blocks are known by their hashes.
 */
public final class Renumbering {
  /** The parts of a block's hash that must match: first all but its offset, then fewer. */
  private static final List<Long> HASH_MASKS = List.of(~0xFFFFL, 0xFFFF_FFFF_0000L, 0xFFFF_0000L);

  private final Map<String, Shape> shapes;
  private final boolean lostAFunction;
  private final Profile later;
  private @Nullable Set<Block> haveRun;
  private final Map<String, Map<Integer, Integer>> changed = new HashMap<>();
  private final Map<Block, Set<Integer>> callOffsets = new HashMap<>();

  /** An earlier function that has not run since is kept if it still {@code exists}. */
  public Renumbering(Map<String, Shape> earlier, Profile later, Predicate<String> exists) {
    for (Edge edge : later.counts().keySet()) {
      if (edge.kind() == Edge.Kind.CALL) {
        callOffsets.computeIfAbsent(edge.from(), _ -> new HashSet<>()).add(edge.offset());
      }
    }
    this.later = later;
    shapes = new LinkedHashMap<>(earlier);
    lostAFunction = shapes.keySet().removeIf(exists.negate());
    later
        .shapes()
        .forEach((function, fresh) -> {
          Shape old = shapes.get(function);
          Map<Integer, Shape.Body> blocks = new HashMap<>();
          if (old != null && old.hasSameCodeAs(fresh)) {
            blocks.putAll(old.blocks());
          } else if (old != null) {
            changed.put(function, match(old, fresh));
          }
          blocks.putAll(fresh.blocks());
          shapes.put(function, new Shape(fresh.hash(), fresh.blockCount(), blocks));
        });
  }

  /** Blocks that are alike are paired in their order. The entry stays the entry. */
  private static Map<Integer, Integer> match(Shape old, Shape fresh) {
    Map<Integer, Integer> matches = new HashMap<>(Map.of(0, 0));
    Set<Integer> taken = new HashSet<>(Set.of(0));
    for (long mask : HASH_MASKS) {
      Map<Long, Deque<Integer>> free = new HashMap<>();
      fresh
          .blocks()
          .forEach((id, body) -> {
            if (!taken.contains(id)) {
              free.computeIfAbsent(body.hash() & mask, _ -> new ArrayDeque<>()).add(id);
            }
          });
      old.blocks()
          .forEach((id, body) -> {
            Deque<Integer> alike = free.get(body.hash() & mask);
            if (!matches.containsKey(id) && alike != null && !alike.isEmpty()) {
              taken.add(alike.getFirst());
              matches.put(id, alike.remove());
            }
          });
    }
    return matches;
  }

  /** True between two runs of one build, when nothing has to be copied. */
  public boolean keepsEveryBlock() {
    return changed.isEmpty() && !lostAFunction;
  }

  /** Empty for a block that is gone. */
  public Optional<Block> apply(Block block) {
    Map<Integer, Integer> matches = changed.get(block.function());
    if (matches == null) {
      return Optional.of(block)
          .filter(it -> it.equals(Block.OUTSIDE) || shapes.containsKey(it.function()));
    }
    return Optional.ofNullable(matches.get(block.id())).map(id -> new Block(block.function(), id));
  }

  /** The result has the shapes of both profiles. */
  public Profile apply(Profile earlier) {
    if (keepsEveryBlock() && earlier.counts().keySet().stream().allMatch(this::isPossible)) {
      return new Profile(shapes, earlier.counts());
    }
    Profile result = new Profile(shapes, new LinkedHashMap<>());
    earlier
        .counts()
        .forEach((edge, count) ->
            apply(edge.from())
                .flatMap(from -> apply(edge.to()).map(to -> edge.between(from, to)))
                .filter(this::isPossible)
                .ifPresent(it -> result.counts().merge(it, count, Double::sum)));
    return result;
  }

  /**
   * BOLT distrusts all counts of a function if the profile has one edge that the function lacks.
   */
  private boolean isPossible(Edge edge) {
    return switch (edge.kind()) {
      case BRANCH ->
          Optional.ofNullable(shapes.get(edge.from().function()))
              .map(shape -> shape.blocks().get(edge.from().id()))
              .filter(it -> it.successors().contains(edge.to().id()))
              .isPresent();
      case CALL -> mayCall(edge.from(), edge.offset());
      case ARRIVAL -> true;
    };
  }

  /** False if the block has run since, and made no call there. */
  public boolean mayCall(Block block, int offset) {
    if (callOffsets.containsKey(block)) {
      return callOffsets.get(block).contains(offset);
    }
    if (haveRun == null) {
      haveRun = later.frequencies().keySet();
    }
    return !haveRun.contains(block);
  }
}
