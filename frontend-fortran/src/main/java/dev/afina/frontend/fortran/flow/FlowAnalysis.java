package dev.afina.frontend.fortran.flow;

import dev.afina.frontend.Reachable;
import dev.afina.frontend.fortran.parse.Action;
import dev.afina.frontend.fortran.parse.Attribute;
import dev.afina.frontend.fortran.parse.Names;
import dev.afina.frontend.fortran.scan.Variation;
import dev.afina.frontend.fortran.scope.Scope;
import dev.afina.frontend.fortran.scope.Step;
import dev.afina.frontend.fortran.scope.Symbol;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The flow analyses of one unit: its constructs, its directive regions and its live variables. */
public final class FlowAnalysis {
  private static final Set<Attribute> SEEN_FROM_OUTSIDE =
      Set.of(
          Attribute.DUMMY,
          Attribute.RESULT,
          Attribute.TARGET,
          Attribute.POINTER,
          Attribute.NAMELIST,
          Attribute.CRAY_POINTEE,
          Attribute.THREADPRIVATE);

  /** A statement that frees whole variables, and so reads no element of theirs. */
  private static final Pattern DEALLOCATION = Pattern.compile("(?i)deallocate\\([\\w,]+\\)");

  private final Scope unit;
  private final Structure structure;
  private final Regions regions;
  private final ControlFlow control;
  private final VariantFlow variantFlow;
  private final Map<String, List<Integer>> readers = new HashMap<>();
  private final Map<LivenessKey, BitSet> liveness = new HashMap<>();
  private final Set<String> readUnseen = new HashSet<>();
  private final List<FlowAnalysis> contained;

  /** The branch is part of the key, as builds that compile it have all its statements. */
  private record LivenessKey(Symbol symbol, Optional<Variation.LineRange> branch) {}

  public FlowAnalysis(Scope unit) {
    this.unit = unit;
    structure = new Structure(unit);
    regions = new Regions(structure);
    control = new ControlFlow(structure, regions);
    contained =
        unit.kind() == Scope.Kind.MODULE
            ? List.of()
            : unit.contained().stream().map(FlowAnalysis::new).toList();
    for (int position = 0; position < structure.size(); position++) {
      Step step = structure.step(position);
      for (String name : readsOf(step)) {
        readers.computeIfAbsent(name, _ -> new ArrayList<>()).add(position);
      }
      readUnseen.addAll(unseenReadsOf(step));
    }
    variantFlow = new VariantFlow(unit, structure);
  }

  /** What a step reads, also through the statement functions that it calls. */
  private static Set<String> readsOf(Step step) {
    if (DEALLOCATION.matcher(step.statement().text()).matches()
        && step.syntax() instanceof Action.Other) {
      return Set.of();
    }
    return Reachable.from(
        step.reads(),
        name ->
            step.scope().statementFunction(name).stream()
                .flatMap(Symbol.StatementFunction::outerNames));
  }

  /** The names that later code may read indirectly: by a clause, an alias or an address. */
  private static Set<String> unseenReadsOf(Step step) {
    String text = step.statement().text();
    return switch (step.statement().kind()) {
      case OPEN_MP, OPEN_ACC -> Clauses.of(text).reads();
      case CONDITIONAL, HINT -> Set.of();
      case CODE -> {
        if (step.syntax() instanceof Action.Open open && !open.aliases().isEmpty()) {
          yield open.reads().stream()
              .map(selector -> Names.key(selector.spelled()).strip().split("[ (%]", 2)[0])
              .collect(Collectors.toSet());
        }
        yield step.reads().contains("loc") ? step.reads() : Set.of();
      }
    };
  }

  public Structure structure() {
    return structure;
  }

  public Regions regions() {
    return regions;
  }

  /** Whether another build may lack the step at {@code position}, or have another kind there. */
  public boolean mayBeAbsent(int position) {
    return variantFlow.isOptional(position);
  }

  /** Whether the value that {@code symbol} has when {@code loop} ends may be read. */
  public boolean isLiveAfter(DoLoop loop, Symbol symbol) {
    return isAlwaysLive(symbol) || isReadFrom(control.after(loop.end()), symbol, loop.start());
  }

  /** Whether the value that {@code symbol} has when {@code loop} starts may be read. */
  public boolean isLiveBefore(DoLoop loop, Symbol symbol) {
    return isAlwaysLive(symbol) || isReadFrom(loop.start(), symbol, loop.start());
  }

  /** Whether the value that {@code symbol} has when {@code jump} is taken may be read. */
  public boolean isLiveAfter(Jump jump, Symbol symbol) {
    int next = jump.kind() == Jump.Kind.EXIT ? control.after(jump.target()) : jump.target();
    return isAlwaysLive(symbol) || isReadFrom(next, symbol, 0);
  }

  /** Whether no code but these {@code steps} may read what they leave in {@code symbol}. */
  public boolean isReadOnlyIn(StepRange steps, Symbol symbol) {
    BitSet live = liveRange(symbol, steps.first(), reader -> !steps.holds(reader));
    return !isAlwaysLive(symbol)
        && !variantFlow.mayRead(symbol.name(), steps.first())
        && !live.get(control.after(steps.last()))
        && variantFlow.targets(steps.first()).noneMatch(live::get);
  }

  private boolean isAlwaysLive(Symbol symbol) {
    Scope owner = symbol.owner();
    boolean runsOnce = owner.kind() == Scope.Kind.PROGRAM;
    return !owner.unit().equals(unit)
        || SEEN_FROM_OUTSIDE.stream().anyMatch(symbol::has)
        || (!runsOnce && (symbol.has(Attribute.SAVE) || owner.savesAll()))
        || symbol.sharesStorage()
        || symbol.is(Symbol.Alias.class)
        || readUnseen.contains(symbol.name())
        || isReadInside(symbol);
  }

  /** Whether a contained procedure may read the value that {@code symbol} has at the call. */
  public boolean isReadInside(Symbol symbol) {
    return contained.stream().anyMatch(inner -> inner.mayReadOnEntry(symbol));
  }

  /** Whether a contained procedure may read or assign {@code symbol}. */
  public boolean isNamedInside(Symbol symbol) {
    return isReadInside(symbol)
        || contained.stream()
            .anyMatch(inner -> inner.unit.mentions(symbol.name()) && means(inner.unit, symbol));
  }

  private boolean mayReadOnEntry(Symbol ofHost) {
    return means(unit, ofHost)
        && (!structure.isBalanced()
            || readUnseen.contains(ofHost.name())
            || unit.marks(ofHost.name(), Attribute.NAMELIST)
            || isReadFrom(0, ofHost, 0));
  }

  /** Whether {@code symbol} is live at {@code start} in any build that compiles {@code user}. */
  private boolean isReadFrom(int start, Symbol symbol, int user) {
    if (variantFlow.mayRead(symbol.name(), user)) {
      return true;
    }
    BitSet live =
        liveness.computeIfAbsent(
            new LivenessKey(symbol, variantFlow.branchOf(user)),
            _ -> liveRange(symbol, user, _ -> true));
    return live.get(start) || variantFlow.targets(user).anyMatch(live::get);
  }

  /** The steps at whose start {@code symbol} is live, for the readers that {@code count}. */
  private BitSet liveRange(Symbol symbol, int user, IntPredicate count) {
    BitSet live = new BitSet();
    Deque<Integer> pending = new ArrayDeque<>();
    readers.getOrDefault(symbol.name(), List.of()).stream()
        .filter(reader -> count.test(reader) && means(structure.step(reader).scope(), symbol))
        .forEach(pending::push);
    while (!pending.isEmpty()) {
      int position = pending.pop();
      if (!live.get(position)) {
        live.set(position);
        control.predecessors(position).stream()
            .filter(before -> !defines(structure.step(before), symbol))
            .forEach(pending::push);
        variantFlow.skippedBefore(position, user).forEach(pending::push);
      }
    }
    return live;
  }

  private static boolean defines(Step step, Symbol symbol) {
    return step.defines().equals(symbol.name())
        && step.scope().resolve(symbol.name()).equals(symbol);
  }

  private static boolean means(Scope scope, Symbol symbol) {
    Symbol found = scope.resolve(symbol.name());
    return found.equals(symbol) || found.is(Symbol.Unknown.class);
  }
}
