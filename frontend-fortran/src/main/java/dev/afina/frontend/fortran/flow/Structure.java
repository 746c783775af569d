package dev.afina.frontend.fortran.flow;

import dev.afina.frontend.fortran.parse.Action;
import dev.afina.frontend.fortran.parse.Names;
import dev.afina.frontend.fortran.parse.Specification;
import dev.afina.frontend.fortran.parse.Syntax;
import dev.afina.frontend.fortran.scan.Statement;
import dev.afina.frontend.fortran.scope.Scope;
import dev.afina.frontend.fortran.scope.Step;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The steps of a unit, with the start and end of each construct matched. A loop that ends at a
 * labelled statement gets an implied end step, so that every loop has one.
 */
public final class Structure {
  private static final int DEEPEST = 100;
  private static final int NONE = -1;

  /** A construct that is open, with the positions of its first step and of its branches. */
  private record Pending(List<Integer> heads, List<DoLoop> loops) {}

  private final List<Step> steps = new ArrayList<>();
  private final List<DoLoop> loops = new ArrayList<>();
  private final Map<Integer, Integer> labels = new HashMap<>();
  private final Map<Integer, Integer> ends = new HashMap<>();
  private final Map<Integer, Integer> nextBranches = new HashMap<>();
  private final List<Integer> parents = new ArrayList<>();
  private final Deque<Pending> open = new ArrayDeque<>();
  private final Map<Integer, List<Integer>> jumpSources = new HashMap<>();
  private boolean balanced = true;

  public Structure(Scope unit) {
    unit.steps().forEach(this::add);
    while (!open.isEmpty()) {
      balanced = false;
      close();
    }
    for (int position = 0; position < size(); position++) {
      for (int target : jumpTargets(position)) {
        jumpSources.computeIfAbsent(target, _ -> new ArrayList<>()).add(position);
      }
    }
  }

  private void add(Step step) {
    int position = append(step);
    int label = step.statement().label();
    if (label != 0) {
      balanced &= labels.put(label, position) == null;
    }
    switch (step.syntax()) {
      case Action.Do _, Action.Open _ when open.size() < DEEPEST -> {
        List<DoLoop> around = open.isEmpty() ? loops : open.getFirst().loops();
        open.push(
            new Pending(
                new ArrayList<>(List.of(position)),
                step.syntax() instanceof Action.Do ? new ArrayList<>() : around));
      }
      case Action.Branch _ when innermost() instanceof Action.Open ->
          open.getFirst().heads().add(position);
      case Action.Close close
          when !open.isEmpty() && close.ofLoop() == (innermost() instanceof Action.Do) ->
          close();
      case Action.Do _, Action.Open _, Action.Branch _, Action.Close _ -> balanced = false;
      default -> {}
    }
    while (label != 0 && innermost() instanceof Action.Do loop && loop.terminal() == label) {
      append(new Step(step.statement(), new Action.Close(true), step.scope()));
      close();
    }
  }

  private int append(Step step) {
    steps.add(step);
    parents.add(open.isEmpty() ? NONE : open.getFirst().heads().getFirst());
    return steps.size() - 1;
  }

  private @Nullable Syntax innermost() {
    return open.isEmpty() ? null : syntax(open.getFirst().heads().getFirst());
  }

  private void close() {
    int end = steps.size() - 1;
    Pending closed = open.pop();
    List<Integer> heads = closed.heads();
    for (int index = 0; index < heads.size(); index++) {
      ends.put(heads.get(index), end);
      nextBranches.put(heads.get(index), index + 1 < heads.size() ? heads.get(index + 1) : end);
    }
    if (syntax(heads.getFirst()) instanceof Action.Do) {
      (open.isEmpty() ? loops : open.getFirst().loops())
          .add(new DoLoop(heads.getFirst(), end, List.copyOf(closed.loops())));
    }
  }

  /** Whether every construct is closed properly. If not, the control flow is unknown. */
  public boolean isBalanced() {
    return balanced;
  }

  public int size() {
    return steps.size();
  }

  public Step step(int position) {
    return steps.get(position);
  }

  public Syntax syntax(int position) {
    return steps.get(position).syntax();
  }

  /** The syntax at {@code position}, without an {@code if (...)} before it. */
  public Syntax unguarded(int position) {
    return syntax(position) instanceof Action.Guarded guarded ? guarded.action() : syntax(position);
  }

  public Statement statement(int position) {
    return steps.get(position).statement();
  }

  /** The first step that starts on {@code line} or later; the size if there is none. */
  public int firstFrom(int line) {
    int low = 0;
    int high = size();
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (statement(middle).firstLine() < line) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }

  /** The outermost loops. */
  public List<DoLoop> loops() {
    return Collections.unmodifiableList(loops);
  }

  /** The last step of the construct that opens or branches at {@code head}. */
  public int end(int head) {
    return ends.getOrDefault(head, head);
  }

  /** The branch after the one at {@code head}, or the end of the construct. */
  public int nextBranch(int head) {
    return nextBranches.getOrDefault(head, head);
  }

  /** The first steps of the constructs around {@code position}, from the inside out. */
  public IntStream around(int position) {
    return IntStream.iterate(parents.get(position), head -> head != NONE, parents::get);
  }

  /** The last step of the construct that {@code exit name} or {@code cycle name} refers to. */
  int endOfNamed(int position, String name) {
    return around(position)
        .filter(head ->
            switch (syntax(head)) {
              case Action.Do loop -> name.isEmpty() || loop.name().equals(name);
              case Action.Open construct -> !name.isEmpty() && construct.name().equals(name);
              default -> false;
            })
        .map(this::end)
        .findFirst()
        .orElse(position);
  }

  /** The first step of the nearest loop around {@code position}. */
  public OptionalInt nearestLoop(int position) {
    return around(position).filter(head -> syntax(head) instanceof Action.Do).findFirst();
  }

  /**
   * Where the body of the loop at {@code head} ends: at its last step, or at the {@code continue}
   * statements just before that.
   */
  public int endOfIteration(int head) {
    int end = end(head);
    while (syntax(end - 1) instanceof Action.Continue) {
      end--;
    }
    return end;
  }

  /** Whether the jump at {@code position} does what {@code cycle} does. */
  public boolean jumpsToEndOfIteration(int position) {
    List<Integer> targets = jumpTargets(position);
    return targets.size() == 1
        && nearestLoop(position).stream()
            .anyMatch(head ->
                endOfIteration(head) <= targets.getFirst() && targets.getFirst() <= end(head));
  }

  /** Whether the step at {@code position} is an implied loop end, with no statement of its own. */
  public boolean isImplied(int position) {
    return position < size()
        && syntax(position) instanceof Action.Close
        && statement(position).equals(statement(position - 1));
  }

  /** Whether the statement at {@code position} ends a loop by its label. */
  public boolean isTerminal(int position) {
    int label = statement(position).label();
    return label != 0
        && around(position)
            .anyMatch(head -> syntax(head) instanceof Action.Do loop && loop.terminal() == label);
  }

  /** Whether the step is a {@code format} or {@code data}, which mean the same anywhere. */
  public boolean isInert(int position) {
    return syntax(position) instanceof Specification
        && Names.key(statement(position).text()).matches("(?s)(format\\(|data).*");
  }

  /** Whether any step may jump to the one at {@code position}. */
  public boolean isJumpedTo(int position) {
    return jumpSources.containsKey(position);
  }

  /** The steps that may jump to the label at {@code position}. */
  public List<Integer> jumpSources(int position) {
    return jumpSources.getOrDefault(position, List.of());
  }

  /** The steps to which the one at {@code position} may jump by their labels. */
  public List<Integer> jumpTargets(int position) {
    List<Integer> jumps =
        switch (syntax(position)) {
          case Action action -> action.jumps();
          case Specification.Unparsed _ -> List.of(Action.Other.ANY_LABEL);
          case Specification _ -> List.of();
        };
    return labelled(jumps);
  }

  /** The steps that have the labels {@code jumps}. */
  public List<Integer> labelled(List<Integer> jumps) {
    if (jumps.isEmpty()) {
      return jumps;
    }
    return jumps.contains(Action.Other.ANY_LABEL)
        ? List.copyOf(labels.values())
        : jumps.stream().filter(labels::containsKey).map(labels::get).toList();
  }
}
