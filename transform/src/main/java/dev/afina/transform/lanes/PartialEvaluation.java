package dev.afina.transform.lanes;

import dev.afina.ir.Execution;
import dev.afina.ir.Expr;
import dev.afina.ir.Expr.Access;
import dev.afina.ir.Expr.Binary;
import dev.afina.ir.Expr.BooleanLiteral;
import dev.afina.ir.Expr.Call;
import dev.afina.ir.Expr.IntegerLiteral;
import dev.afina.ir.Expr.Macro;
import dev.afina.ir.MissedReason;
import dev.afina.ir.Nest;
import dev.afina.ir.Node;
import dev.afina.ir.Node.Assign;
import dev.afina.ir.Node.Declare;
import dev.afina.ir.Node.If;
import dev.afina.ir.Node.Loop;
import dev.afina.ir.Operator;
import dev.afina.ir.Refusal;
import dev.afina.ir.Surroundings;
import dev.afina.ir.Type;
import dev.afina.ir.Variable;
import dev.afina.transform.Aliasing;
import dev.afina.transform.Build;
import dev.afina.transform.ContinueRemoval;
import dev.afina.transform.FreshVariables;
import dev.afina.transform.Lists;
import dev.afina.transform.Regions;
import dev.afina.transform.Rewrite;
import dev.afina.transform.Uses;
import dev.afina.transform.bounds.IntegerExprs;
import dev.afina.transform.bounds.LinearExpr;
import dev.afina.transform.bounds.LoopRange;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Brings a nest into the form that the other passes here rely on. Each loop has a counter of its
 * own, short loops are unrolled, and indices such as {@code above = i + 1} stand where they are
 * used.
 */
public final class PartialEvaluation {
  private static final int FIRST_ID = -2_000_000;

  /** A named constant up to this size is taken to keep its value, as a block size or an index. */
  private static final int LARGEST_PINNED = 16;

  private static final int MOST_TRIPS = 6;

  /**
   * The corners of a cube. Such a loop is unrolled only if that may turn a local array into
   * scalars.
   */
  private static final int MOST_TRIPS_OVER_LOCALS = 8;

  private static final int MOST_UNROLLED_NODES = 400;
  private static final int LARGEST_INDEX = 40;

  /**
   * The nest in that form, which has the values of the named constants that it relies on among its
   * premises.
   *
   * @param requirements further conditions, on values that the original evaluates
   * @param epilogue gives the author's counters that are read later their last values
   */
  public record Result(Nest nest, List<Expr> requirements, List<Node> epilogue) {}

  /** The value of an integer, as long as the {@code requirements} hold. */
  private record Known(Expr value, List<Expr> requirements) {}

  private final Nest nest;
  private final Aliasing aliasing;
  private final Set<Variable> changing;
  private final Set<Variable> counters;
  private final FreshVariables fresh = new FreshVariables(FIRST_ID);
  private final Set<Expr> pins = new LinkedHashSet<>();
  private final Set<Expr> requirements = new LinkedHashSet<>();
  private final Set<Variable> running = new HashSet<>();
  private Map<Variable, Known> known = new HashMap<>();

  private PartialEvaluation(Nest nest) {
    this.nest = nest;
    aliasing = Aliasing.of(nest, true);
    changing = aliasing.changing(nest.nodes());
    counters = Uses.counters(nest.nodes());
  }

  /** Throws a {@link Refusal} if a counter is more than that, or a scalar cannot be replaced. */
  public static Result of(Nest nest) {
    return new PartialEvaluation(nest).result();
  }

  private Result result() {
    for (Variable hidden : Uses.hiddenVariables(nest.nodes())) {
      if (hidden.rank() == 0 && changing.contains(hidden)) {
        throw MissedReason.HIDDEN_IN_MACRO.at(nest.origin(), hidden.name());
      }
    }
    List<Node> nodes =
        withoutUnread(withScalarsForArrays(list(ContinueRemoval.apply(nest.nodes()))));
    List<Node> epilogue = new ArrayList<>();
    for (Variable counter : counters) {
      boolean isLive = nest.liveAfter().contains(counter);
      if (!isPlainScalar(counter) || (isLive && !known.containsKey(counter))) {
        throw MissedReason.COUNTER_READ_LATER.at(nest.origin(), counter.name());
      } else if (isLive) {
        epilogue.add(Build.assign(counter, valueOf(Access.of(counter))));
      }
    }
    Surroundings around = nest.surroundings();
    return new Result(
        new Nest(
            Regions.asLoops(nodes, fresh.scalar("once", Type.INT)),
            nest.overlaps(),
            nest.liveAfter(),
            pins.stream().reduce(IntegerExprs::and).map(around::assuming).orElse(around)),
        List.copyOf(requirements),
        epilogue);
  }

  private boolean isPlainScalar(Variable variable) {
    return variable.rank() == 0
        && variable.home() != Variable.Home.REACHED
        && !aliasing.isAliased(variable);
  }

  private List<Node> list(List<Node> nodes) {
    List<Node> result = new ArrayList<>();
    for (Node node : nodes) {
      switch (node) {
        case Assign assign -> result.add(assignment(assign));
        case If guard -> result.addAll(guard(guard));
        case Loop loop -> result.addAll(loop(loop));
        default -> result.add(node);
      }
    }
    return result;
  }

  private Node assignment(Assign assign) {
    Variable variable = assign.written().variable();
    Expr value = evaluated(assign.value());
    if (variable.rank() > 0) {
      return new Assign(evaluated(assign.target()), assign.update(), value, assign.origin());
    }
    if (assign.update().isPresent() && known.containsKey(variable) && value.type().isInteger()) {
      Expr sum = IntegerExprs.combine(assign.update().get(), assign.written(), assign.value());
      return assignment(new Assign(assign.target(), Optional.empty(), sum, assign.origin()));
    }
    if (assign.update().isPresent() && counters.contains(variable)) {
      throw MissedReason.COUNTER_ASSIGNED.at(assign.origin(), variable.name());
    }
    known.remove(variable);
    if (assign.update().isEmpty() && isPlainScalar(variable) && isIndex(variable.type(), value)) {
      known.put(variable, new Known(as(variable.type(), value), List.of()));
    }
    return new Assign(assign.target(), assign.update(), value, assign.origin());
  }

  private boolean isIndex(Type type, Expr value) {
    return type.isInteger()
        && value.walk().limit(LARGEST_INDEX).count() < LARGEST_INDEX
        && value.walk().noneMatch(part -> part instanceof Call || part.type().rounds())
        && value.type().isInteger()
        && !Uses.mentionsAny(value, changing);
  }

  private static Expr as(Type type, Expr value) {
    return value instanceof IntegerLiteral literal && IntegerExprs.holds(type, literal.value())
        ? new IntegerLiteral(literal.value(), type)
        : IntegerExprs.exactly(type, value);
  }

  private List<Node> guard(If guard) {
    Expr condition = evaluated(guard.condition());
    if (condition instanceof BooleanLiteral(boolean holds)) {
      return list(holds ? guard.whenTrue() : guard.whenFalse());
    }
    Map<Variable, Known> before = new HashMap<>(known);
    List<Node> whenTrue = list(guard.whenTrue());
    known = new HashMap<>(before);
    List<Node> whenFalse = list(guard.whenFalse());
    known = before;
    known.keySet().removeAll(Uses.modified(List.of(guard)));
    return List.of(new If(condition, whenTrue, whenFalse, guard.origin()));
  }

  private List<Node> loop(Loop written) {
    Variable counter = written.counter();
    Set<Variable> inBody = aliasing.changing(written.body());
    if (inBody.contains(counter)) {
      throw MissedReason.COUNTER_ASSIGNED.at(written.origin(), counter.name());
    }
    boolean retests = nest.surroundings().retestsBounds();
    if (retests
        && Stream.of(written.limit(), written.step())
            .anyMatch(bound -> Uses.mentionsAny(bound, inBody) || Uses.mentions(bound, counter))) {
      throw MissedReason.IRREGULAR_BOUNDS.at(written.origin(), counter.name());
    }
    Loop head = written.mapRange(this::evaluated);
    LoopRange range = new LoopRange(head);
    long trips = range.constantCount().orElse(Long.MAX_VALUE);
    boolean isOverLocals =
        written.depth() == 1
            && Uses.accesses(written.body())
                .anyMatch(
                    element -> isLocal(element.variable()) && Uses.mentions(element, counter));
    if (trips <= (isOverLocals ? MOST_TRIPS_OVER_LOCALS : MOST_TRIPS)
        && range.first() instanceof IntegerLiteral first
        && (trips <= 1 || trips * Uses.nodes(written.body()).count() <= MOST_UNROLLED_NODES)) {
      return unrolled(written, first.value(), range.literalStep().orElseThrow(), trips);
    }

    Variable own = fresh.like(counter);
    known.keySet().removeAll(inBody);
    known.put(counter, new Known(Access.of(own), List.of()));
    running.add(own);
    List<Node> body = list(written.body());
    running.remove(own);
    Map<Variable, Known> atEnd = new HashMap<>(known);
    known.keySet().removeAll(inBody);
    known.remove(counter);
    if (range.isCounted()
        && range.hasUnitStep()
        && !range.type().isUnsigned()
        && !Uses.boundsMention(head, changing)
        && !Uses.boundsMention(head, running)) {
      Expr exit = IntegerExprs.plus(range.last(), range.direction());
      known.put(counter, new Known(as(counter.type(), exit), List.of(range.entered())));
      atEnd.forEach((variable, last) -> {
        if (inBody.contains(variable)
            && counters.contains(variable)
            && !Uses.mentions(last.value(), own)) {
          known.put(
              variable,
              new Known(last.value(), Lists.append(last.requirements(), range.entered())));
        }
      });
    }
    return List.of(head.withCounter(own).withBody(body).withExecution(Execution.IN_ORDER));
  }

  private boolean isLocal(Variable array) {
    return array.rank() > 0
        && (array.home() == Variable.Home.NEST || nest.surroundings().deadArrays().contains(array));
  }

  private List<Node> unrolled(Loop loop, long first, long step, long trips) {
    List<Node> copies = new ArrayList<>();
    for (long trip = 0; trip <= trips; trip++) {
      Expr value = new IntegerLiteral(first + trip * step, loop.counter().type());
      known.put(loop.counter(), new Known(value, List.of()));
      copies.addAll(trip < trips ? list(loop.body()) : List.of());
    }
    return copies;
  }

  private Expr evaluated(Expr expr) {
    return switch (expr) {
      case Access access when access.subscripts().isEmpty() -> valueOf(access);
      case Macro macro ->
          new Macro(
              evaluated(macro.meaning()),
              macro.spelling(),
              macro.arguments().stream().map(this::macroArgument).toList());
      default -> folded(expr.map(this::evaluated));
    };
  }

  private Expr macroArgument(Expr argument) {
    Expr value = evaluated(argument);
    return value.equals(argument) ? argument : Rewrite.asMacroArgument(value);
  }

  private Expr valueOf(Access scalar) {
    Variable variable = scalar.variable();
    Known value = known.get(variable);
    if (value != null) {
      requirements.addAll(value.requirements());
      return value.value();
    }
    if (counters.contains(variable)) {
      throw MissedReason.COUNTER_ESCAPES.at(nest.origin(), variable.name());
    }
    long number = variable.value().orElse(-1);
    if (variable.type().kind() != Type.Kind.SIGNED || number < 0 || number > LARGEST_PINNED) {
      return scalar;
    }
    pins.add(IntegerExprs.test(Operator.EQUAL, scalar, IntegerExprs.number(number)));
    return new IntegerLiteral(number, variable.type());
  }

  /** The value of an operation on signed numbers, or else {@code expr}. */
  public static Expr folded(Expr expr) {
    boolean isOfNumbers =
        !expr.operands().isEmpty()
            && expr.operands().stream()
                .allMatch(operand ->
                    operand instanceof IntegerLiteral && operand.type().kind() == Type.Kind.SIGNED);
    if (!isOfNumbers) {
      return expr;
    }
    if (expr instanceof Binary(Operator operator, IntegerLiteral left, IntegerLiteral right, _)
        && expr.type().kind() == Type.Kind.BOOLEAN) {
      int order = Long.compare(left.value(), right.value());
      return switch (operator) {
        case LESS -> new BooleanLiteral(order < 0);
        case LESS_EQUAL -> new BooleanLiteral(order <= 0);
        case GREATER -> new BooleanLiteral(order > 0);
        case GREATER_EQUAL -> new BooleanLiteral(order >= 0);
        case EQUAL -> new BooleanLiteral(order == 0);
        case NOT_EQUAL -> new BooleanLiteral(order != 0);
        default -> expr;
      };
    }
    OptionalLong value = LinearExpr.constant(expr);
    return expr.type().kind() == Type.Kind.SIGNED
            && value.isPresent()
            && IntegerExprs.holds(expr.type(), value.getAsLong())
        ? new IntegerLiteral(value.getAsLong(), expr.type())
        : expr;
  }

  /** A local array whose subscripts are all numbers can stay in registers. */
  private List<Node> withScalarsForArrays(List<Node> nodes) {
    Set<Variable> arrays = Uses.declared(nodes);
    arrays.removeAll(Uses.hiddenVariables(nodes));
    Uses.scratchArrays(nodes).forEach(scratch -> arrays.remove(scratch.variable()));
    Uses.accesses(nodes)
        .filter(access -> !access.subscripts().stream().allMatch(IntegerLiteral.class::isInstance))
        .forEach(access -> arrays.remove(access.variable()));
    Map<List<Object>, Variable> scalars = new HashMap<>();
    Function<Access, Expr> scalar =
        element -> {
          Variable array = element.variable();
          List<Long> at =
              element.subscripts().stream().map(each -> ((IntegerLiteral) each).value()).toList();
          String name =
              array.name()
                  + at.stream().map(each -> "_" + Math.abs(each)).collect(Collectors.joining());
          return Access.of(
              scalars.computeIfAbsent(List.of(array, at), _ -> fresh.scalar(name, array.type())));
        };
    return Rewrite.lists(
        Rewrite.accesses(nodes, arrays::contains, scalar),
        list ->
            list.stream()
                .filter(node ->
                    !(node instanceof Declare declare && arrays.contains(declare.variable())))
                .toList());
  }

  /**
   * Drops the indices that are now unused. Other stores stay, since they may raise an exception.
   */
  private List<Node> withoutUnread(List<Node> nodes) {
    Set<Variable> read = new HashSet<>(nest.liveAfter());
    for (Node node : Uses.nodes(nodes).toList()) {
      (node instanceof Assign assign && isStoreOfIndex(assign)
              ? List.of(assign.value())
              : node.expressions())
          .forEach(expr -> Uses.reads(expr).forEach(read::add));
    }
    return Rewrite.lists(
        nodes,
        list ->
            list.stream()
                .filter(node ->
                    !(node instanceof Assign assign
                        && isStoreOfIndex(assign)
                        && !read.contains(assign.written().variable())))
                .toList());
  }

  private boolean isStoreOfIndex(Assign assign) {
    return assign.update().isEmpty()
        && isPlainScalar(assign.written().variable())
        && isIndex(assign.target().type(), assign.value());
  }
}
