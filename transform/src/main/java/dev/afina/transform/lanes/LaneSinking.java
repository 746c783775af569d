package dev.afina.transform.lanes;

import dev.afina.ir.Execution;
import dev.afina.ir.Expr;
import dev.afina.ir.Expr.Access;
import dev.afina.ir.Expr.Binary;
import dev.afina.ir.Node;
import dev.afina.ir.Node.Assign;
import dev.afina.ir.Node.Declare;
import dev.afina.ir.Node.If;
import dev.afina.ir.Node.Loop;
import dev.afina.ir.Type;
import dev.afina.ir.Variable;
import dev.afina.transform.Build;
import dev.afina.transform.Flow;
import dev.afina.transform.FreshVariables;
import dev.afina.transform.Lists;
import dev.afina.transform.Rewrite;
import dev.afina.transform.Uses;
import dev.afina.transform.VectorParts;
import dev.afina.transform.bounds.IntegerExprs;
import dev.afina.transform.bounds.LinearExpr;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Moves the loop over the lanes below the loops and conditions that all lanes share, so that each
 * run of plain statements becomes a vector loop.
 */
final class LaneSinking {
  /** gcc gives up on a loop with 1,000 accesses, and slows down long before. */
  private static final int MOST_ACCESSES = 600;

  private final ParallelAxis axis;
  private final Strip strip;
  private final Set<Variable> live;
  private final FreshVariables fresh;
  private final boolean cutsAtCalls;
  private final FlagAssignment flags;

  /** The variables whose values may differ between lanes. */
  private final Set<Variable> varying;

  private final List<IndexChoice> choices;
  private final Predicate<Variable> isLoadable;
  private final Set<Variable> counts = new HashSet<>();
  private boolean specializes;
  private final Set<Variable> temporaries = new LinkedHashSet<>();
  private final Set<String> changes = new LinkedHashSet<>();

  /** The scalars in {@code live} may be read after the loop. */
  LaneSinking(
      ParallelAxis axis,
      Strip strip,
      Set<Variable> live,
      NestFacts facts,
      FreshVariables fresh,
      LaneChoices chosen) {
    this.axis = axis;
    this.strip = strip;
    this.live = live;
    this.fresh = fresh;
    cutsAtCalls = chosen.cutsAtCalls();
    specializes = chosen.specializes();
    flags = new FlagAssignment(facts.nest().surroundings().shortCircuits(), this::temporary);
    varying = facts.aliasing().changing(List.of(axis.loop()));
    varying.removeAll(Uses.counters(axis.loop().body()));
    choices =
        IndexChoice.in(axis.loop().body(), this::isRegular, () -> temporary("chosen", maskType()));
    Set<Variable> hidden = Uses.hiddenVariables(axis.loop().body());
    isLoadable = array -> !varying.contains(array) && !hidden.contains(array);
  }

  /** The body of the loop, with its lanes innermost. */
  List<Node> sunk() {
    return sunk(
        Rewrite.lists(
            axis.loop().body(),
            list ->
                list.stream()
                    .map(node ->
                        choices.stream()
                            .filter(choice -> choice.guard().equals(node))
                            .<Node>map(IndexChoice::flagged)
                            .findFirst()
                            .orElse(node))
                    .toList()));
  }

  /** Whether {@code index} is the same in all lanes, or moves in order from one to the next. */
  boolean isRegular(Expr index) {
    Variable counter = axis.loop().counter();
    return LinearExpr.of(index).coefficient(counter).isPresent()
        && Uses.reads(index).allMatch(read -> read.equals(counter) || !varying.contains(read));
  }

  /** Whether nothing but {@code part} of the loop names {@code scalar}, or reads it later. */
  boolean isOnlyIn(Variable scalar, List<Node> part) {
    return !live.contains(scalar)
        && Uses.count(scalar, part) == Uses.count(scalar, axis.loop().body());
  }

  /** The choice by which {@code element} can be loaded without a gather. */
  Optional<IndexChoice> choiceOf(Access element) {
    return choices.stream()
        .filter(choice ->
            isLoadable.test(element.variable()) && choice.resolves(element, this::isRegular))
        .findFirst();
  }

  /** The scalars that this has added, of which each lane needs its own. */
  Set<Variable> temporaries() {
    return temporaries;
  }

  /** What was done about branches and ordered statements. */
  Set<String> changes() {
    return changes;
  }

  private List<Node> sunk(List<Node> body) {
    List<Node> result = new ArrayList<>();
    List<Node> run = new ArrayList<>();
    for (int at = 0; at < body.size(); at++) {
      Node node = body.get(at);
      int lastOrdered = isOrdered(node) ? lastOrderedIn(body) : -1;
      Optional<IndexChoice> choice = choiceAt(node).filter(_ -> specializes && lastOrdered < 0);
      if (choice.isPresent()) {
        result.addAll(specialized(choice.get(), run, body.subList(at + 1, body.size())));
        return result;
      }
      if (lastOrdered < 0 && (node instanceof Assign || (isSelect(node) && !isUniform(node)))) {
        run.add(node);
        continue;
      }
      if (lastOrdered <= at
          && node instanceof If guard
          && !isUniform(guard)
          && canBeMasked(guard)) {
        result.addAll(masked(guard, run));
      } else {
        result.addAll(vectorLoops(run));
        result.addAll(
            lastOrdered > at ? ordered(body.subList(at, lastOrdered + 1)) : construct(node));
      }
      run.clear();
      at = Math.max(at, lastOrdered);
    }
    result.addAll(vectorLoops(run));
    return result;
  }

  private Optional<IndexChoice> choiceAt(Node node) {
    return choices.stream().filter(choice -> choice.flagged().equals(node)).findFirst();
  }

  /**
   * Gives the {@code rest} a copy with plain indices for each way that a whole strip may choose.
   */
  private List<Node> specialized(IndexChoice choice, List<Node> run, List<Node> rest) {
    Variable count = newCount();
    Mask mask = new Mask(choice.flag(), true, count, strip);
    List<Node> result = new ArrayList<>(List.of(Build.declare(count, IntegerExprs.number(0))));
    result.addAll(
        vectorLoops(
            Build.joined(
                run,
                Lists.append(
                    flags.of(choice.flag(), choice.guard().condition()), mask.counting()))));
    specializes = false;
    List<Node> allTrue = sunk(choice.specialized(true, rest));
    List<Node> allFalse = sunk(choice.specialized(false, rest));
    List<Node> mixed = scalarLoop(Build.joined(List.of(choice.byFlag()), rest));
    specializes = true;
    changes.add("gave each choice of indices its own vector loop");
    result.addAll(
        Build.either(mask.hasAll(), allTrue, Build.either(mask.hasAny(), mixed, allFalse)));
    return result;
  }

  private Variable newCount() {
    Variable count = fresh.scalar("count_taken", maskType());
    counts.add(count);
    return count;
  }

  private List<Node> construct(Node node) {
    return switch (node) {
      case Declare _ -> List.of();
      case If guard when isUniform(guard) -> List.of(guard.mapBranches(this::sunk));
      case Loop loop when isUniform(loop) && !isOrdered(loop) ->
          List.of(loop.withBody(sunk(loop.body())));
      default -> isOrdered(node) ? ordered(List.of(node)) : scalarLoop(List.of(node));
    };
  }

  private boolean isUniform(Node node) {
    return node.expressions().stream().noneMatch(expr -> Uses.mentionsAny(expr, varying));
  }

  private boolean isOrdered(Node node) {
    return axis.carried().stream().anyMatch(variable -> Uses.mentions(List.of(node), variable));
  }

  private int lastOrderedIn(List<Node> body) {
    return IntStream.range(0, body.size())
        .filter(at -> isOrdered(body.get(at)))
        .max()
        .orElseThrow();
  }

  /** Whether the lanes that take one branch may all run before those that take the other. */
  private boolean canBeMasked(If guard) {
    return !Uses.mentionsAny(guard.condition(), axis.carried())
        && (guard.whenTrue().stream().noneMatch(this::isOrdered)
            || guard.whenFalse().stream().noneMatch(this::isOrdered));
  }

  /** A condition that compilers turn into selects themselves, since its branches cannot trap. */
  static boolean isSelect(Node node) {
    return node instanceof If && node.children().stream().allMatch(LaneSinking::isCopy);
  }

  private static boolean isCopy(Node node) {
    return node instanceof Assign assign
        && assign.written().subscripts().isEmpty()
        && (assign.update().isEmpty() || assign.target().type().isInteger())
        && Flow.cannotFail(assign.value())
        && assign
            .value()
            .walk()
            .noneMatch(part ->
                part instanceof Binary
                    && part.operands().stream().anyMatch(operand -> operand.type().rounds()));
  }

  private List<Node> ordered(List<Node> nodes) {
    changes.add("split off the ordered part");
    return scalarLoop(nodes);
  }

  List<Node> scalarLoop(List<Node> nodes) {
    return List.of(strip.overLanes(strip.length(), inLane(nodes), Execution.IN_ORDER));
  }

  List<Node> vectorLoop(List<Node> nodes) {
    return nodes.isEmpty()
        ? List.of()
        : List.of(
            strip.overLanes(
                strip.length(),
                inLane(List.copyOf(nodes)),
                strip.inVectors(Uses.changed(nodes).stream().filter(counts::contains).toList())));
  }

  private List<Node> inLane(List<Node> nodes) {
    return new LaneScope(Access.of(strip.lane()), nodes).asNodes();
  }

  /** The loops for a straight {@code run}. What a choice of indices selects is loaded after it. */
  List<Node> vectorLoops(List<Node> run) {
    int chosen =
        IntStream.range(0, run.size())
            .filter(at -> choiceAt(run.get(at)).isPresent())
            .max()
            .orElse(-1);
    if (chosen >= 0 && chosen + 1 < run.size()) {
      return Build.joined(
          vectorLoops(run.subList(0, chosen + 1)),
          vectorLoops(run.subList(chosen + 1, run.size())));
    }
    if (chosen > 0) {
      List<Node> before = run.subList(0, chosen);
      return Uses.accesses(before).anyMatch(element -> choiceOf(element).isPresent())
          ? Build.joined(vectorLoops(before), plainLoops(run.subList(chosen, run.size())))
          : plainLoops(run);
    }
    Map<IndexChoice, Map<Access, Variable>> loads = new LinkedHashMap<>();
    Map<Access, Variable> loaded = new HashMap<>();
    run.stream()
        .filter(_ -> chosen < 0)
        .flatMap(node -> node.expressions().stream())
        .flatMap(Uses::sureAccesses)
        .map(element -> (Access) Rewrite.plain(element))
        .distinct()
        .forEach(element ->
            choiceOf(element)
                .ifPresent(choice -> {
                  loaded.put(
                      element, temporary(element.variable().name() + "_chosen", element.type()));
                  loads
                      .computeIfAbsent(choice, _ -> new LinkedHashMap<>())
                      .put(element, loaded.get(element));
                }));
    if (loads.isEmpty()) {
      return plainLoops(run);
    }
    changes.add("turned branches into selects");
    Set<Variable> arrays =
        loaded.keySet().stream().map(Access::variable).collect(Collectors.toSet());
    return Build.joined(
        vectorLoop(
            loads.entrySet().stream().map(load -> load.getKey().loads(load.getValue())).toList()),
        plainLoops(
            Rewrite.accesses(
                run,
                arrays::contains,
                element ->
                    Optional.ofNullable(loaded.get(Rewrite.plain(element)))
                        .map(Access::of)
                        .orElse(element))));
  }

  private List<Node> plainLoops(List<Node> written) {
    List<Node> run = cutsAtCalls ? VectorParts.withCallsApart(written, this::temporary) : written;
    Set<Variable> scalars = Uses.changed(run);
    scalars.removeIf(variable -> variable.rank() > 0);
    List<List<Node>> parts =
        cutsAtCalls && !run.isEmpty()
            ? new VectorParts(axis.loop().counter(), scalars).of(run)
            : List.of(run);
    return parts.stream()
        .map(part -> RegisterPromotion.apply(part, this::temporary))
        .flatMap(part -> shortened(part).stream())
        .flatMap(part -> vectorLoop(part).stream())
        .toList();
  }

  private static List<List<Node>> shortened(List<Node> run) {
    List<List<Node>> parts = new ArrayList<>();
    int start = 0;
    long accesses = 0;
    for (int at = 0; at < run.size(); at++) {
      if (accesses > MOST_ACCESSES) {
        parts.add(run.subList(start, at));
        start = at;
        accesses = 0;
      }
      accesses +=
          Uses.accesses(List.of(run.get(at)))
              .filter(access -> access.variable().rank() > 0)
              .count();
    }
    parts.add(run.subList(start, run.size()));
    return parts;
  }

  Variable temporary(String stem, Type type) {
    Variable added = fresh.scalar(stem, type);
    temporaries.add(added);
    varying.add(added);
    return added;
  }

  /**
   * Runs each branch of {@code guard} for the lanes that take it, after the {@code run} before it.
   */
  private List<Node> masked(If guard, List<Node> run) {
    Variable mask = temporary("taken", maskType());
    Variable taken = newCount();
    List<Node> test =
        Lists.append(
            flags.of(mask, guard.condition()), new Mask(mask, true, taken, strip).counting());
    // A second comparison is conditional, and may keep a whole loop from vectors.
    boolean standsAlone =
        Uses.subexpressions(test).flatMap(Uses::conditionalOperands).findAny().isPresent();
    List<Node> result = new ArrayList<>(List.of(Build.declare(taken, IntegerExprs.number(0))));
    result.addAll(vectorLoops(standsAlone ? run : Build.joined(run, test)));
    result.addAll(standsAlone ? vectorLoop(test) : List.of());
    result.addAll(branch(guard.whenTrue(), new Mask(mask, true, taken, strip)));
    result.addAll(branch(guard.whenFalse(), new Mask(mask, false, taken, strip)));
    return result;
  }

  /** As wide as the data, so that a vector holds as many of each. */
  private Type maskType() {
    boolean isWide =
        Uses.accesses(axis.loop().body())
            .anyMatch(access -> access.type().rounds() && access.type().bits() > Integer.SIZE);
    return isWide ? Type.LONG : Type.INT;
  }

  private List<Node> branch(List<Node> body, Mask mask) {
    if (body.isEmpty()) {
      return List.of();
    }
    boolean isOrdered = body.stream().anyMatch(this::isOrdered);
    if (!isOrdered && body.stream().allMatch(LaneSinking::isPlainStore)) {
      return Build.when(mask.hasAny(), vectorLoop(Build.when(mask.isActive(), body)));
    }
    Optional<List<Node>> selected =
        isOrdered ? Optional.empty() : new IfConversion(this, fresh, mask, varying).of(body);
    changes.add(
        selected.isPresent()
            ? "turned branches into selects"
            : "listed the iterations that take a branch");
    List<Node> forSome = selected.orElseGet(() -> compacted(body, mask));
    boolean gainsFromAll = !isOrdered || !(isOrdered(body.getFirst()) && isOrdered(body.getLast()));
    List<Node> partly = Build.when(mask.hasAny(), forSome);
    return gainsFromAll ? Build.either(mask.hasAll(), sunk(body), partly) : partly;
  }

  private static boolean isPlainStore(Node node) {
    return node instanceof Assign assign
        && assign.update().isEmpty()
        && isCopy(
            Build.assign(
                Variable.scalar(0, "", assign.target().type(), Variable.Home.NEST),
                assign.value()));
  }

  /** Lists the active lanes without a branch, and then runs {@code body} for each in order. */
  private List<Node> compacted(List<Node> body, Mask mask) {
    Type type = strip.lane().type();
    Variable lanes = fresh.array("active", type, 1, false);
    Variable length = fresh.scalar("listed", type);
    Variable position = fresh.scalar("position", type);
    Variable lane = fresh.scalar("active_lane", type);
    List<Node> listing =
        List.of(
            Build.assign(new Access(lanes, List.of(Access.of(length))), Access.of(strip.lane())),
            Build.assign(
                length,
                IntegerExprs.plus(Access.of(length), IntegerExprs.exactly(type, mask.asNumber()))));
    List<Node> visit =
        Build.joined(
            List.of(Build.declare(lane, new Access(lanes, List.of(Access.of(position))))),
            new LaneScope(Access.of(lane), body).asNodes());
    return Stream.of(
            List.of(
                new Declare(lanes, List.of(strip.width()), Optional.empty()),
                Build.declare(length, IntegerExprs.number(0))),
            scalarLoop(listing),
            List.<Node>of(Strip.counting(position, Access.of(length), visit, Execution.IN_ORDER)))
        .<Node>flatMap(List::stream)
        .toList();
  }
}
