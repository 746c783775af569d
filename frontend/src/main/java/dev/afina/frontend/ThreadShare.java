package dev.afina.frontend;

import static dev.afina.transform.bounds.IntegerExprs.combine;
import static dev.afina.transform.bounds.IntegerExprs.minus;
import static dev.afina.transform.bounds.IntegerExprs.number;
import static dev.afina.transform.bounds.IntegerExprs.plus;

import dev.afina.ir.Execution;
import dev.afina.ir.Expr;
import dev.afina.ir.Expr.Access;
import dev.afina.ir.Expr.BooleanLiteral;
import dev.afina.ir.Expr.IntegerLiteral;
import dev.afina.ir.Nest;
import dev.afina.ir.Node;
import dev.afina.ir.Node.Bound;
import dev.afina.ir.Node.Loop;
import dev.afina.ir.Operator;
import dev.afina.ir.Origin;
import dev.afina.ir.Surroundings;
import dev.afina.ir.Type;
import dev.afina.ir.Variable;
import dev.afina.ir.Version;
import dev.afina.transform.Aliasing;
import dev.afina.transform.Build;
import dev.afina.transform.Flow;
import dev.afina.transform.Lists;
import dev.afina.transform.Rewrite;
import dev.afina.transform.Uses;
import dev.afina.transform.bounds.IntegerExprs;
import dev.afina.transform.bounds.LoopRange;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * One thread's part of a loop that OpenMP shares out with a static schedule.
 *
 * <p>Two such loops of one length give each thread the same iterations. So an empty loop can find
 * the part, and a serial nest can then run it. Each iteration stays on its thread, and so {@code
 * nowait}, reductions and {@code threadprivate} mean what they did. Of collapsed loops, that nest
 * runs a stretch of the innermost: a row.
 */
public final class ThreadShare {
  private static final int FIRST_ID = -5_000_000;

  private final Nest whole;

  /** The loops that the directive binds, outermost first. */
  private final List<Loop> bound;

  private final Set<String> taken;
  private final List<Variable> added = new ArrayList<>();
  private final List<Variable> extents;
  private final Variable from;
  private final Variable to;
  private final Variable total;
  private final Variable position;
  private final Variable next;
  private final Variable last;

  private ThreadShare(Nest whole, List<Loop> bound) {
    this.whole = whole;
    this.bound = bound;
    taken = new HashSet<>(whole.surroundings().takenNames());
    Uses.variables(whole.nodes()).forEach(used -> taken.add(used.name().toLowerCase(Locale.ROOT)));
    Variable counter = bound.getLast().counter();
    from = add(counter.name() + "_from", counter.type());
    to = add(counter.name() + "_to", counter.type());
    extents = bound.stream().map(loop -> add(loop.counter().name() + "_trips", Type.LONG)).toList();
    total = add("share_count", Type.LONG);
    position = add("share_at", Type.LONG);
    next = add("share_next", Type.LONG);
    last = add("share_last", Type.LONG);
  }

  /**
   * For a directive on the first {@code depth} loops of {@code nest}. Empty unless those count up
   * by one through a box that the nest does not change.
   */
  public static Optional<ThreadShare> of(Nest nest, int depth) {
    List<Loop> bound = new ArrayList<>(List.of(nest.root()));
    while (bound.size() < depth
        && bound.getLast().body().size() == 1
        && bound.getLast().body().getFirst() instanceof Loop inner) {
      bound.add(inner);
    }
    Set<Variable> changing = Aliasing.of(nest, true).changing(nest.nodes());
    boolean isBox =
        bound.stream()
            .allMatch(loop -> {
              LoopRange range = new LoopRange(loop);
              return range.isCounted()
                  && range.literalStep().equals(OptionalLong.of(1))
                  && range.type().bits() >= Integer.SIZE
                  && !Uses.boundsMention(loop, changing)
                  && !Uses.isHidden(loop.counter(), nest.nodes())
                  // A build without OpenMP would leave its last value.
                  && !nest.liveAfter().contains(loop.counter())
                  && !Uses.modified(loop.body()).contains(loop.counter());
            });
    return isBox && bound.size() == depth && nest.loops().size() == 1
        ? Optional.of(new ThreadShare(nest, bound))
        : Optional.empty();
  }

  private Variable add(String stem, Type type) {
    String name = FreshNames.first(stem, free -> taken.add(free.toLowerCase(Locale.ROOT)));
    added.add(Variable.scalar(FIRST_ID - added.size(), name, type, Variable.Home.OUTSIDE));
    return added.getLast();
  }

  /** The serial nest of one row. */
  public Nest row() {
    Loop inner = bound.getLast();
    List<Node> body = inner.body();
    for (Variable counter : outerCounters()) {
      body = Rewrite.replace(body, counter, Access.of(outside(counter)));
    }
    // A private scalar may pass a value from one row to the next.
    Set<Variable> live = Flow.liveBefore(body, inner, whole.liveAfter());
    counters().forEach(live::remove);
    Loop root =
        new Loop(
            inner.counter(),
            Access.of(from),
            Bound.UP_TO,
            Access.of(to),
            number(1),
            body,
            Execution.IN_ORDER,
            whole.origin());
    Set<Variable> named = Uses.variables(List.of(root));
    Surroundings around = whole.surroundings();
    List<Expr> premises = around.premises();
    premises.forEach(premise -> Uses.reads(premise).forEach(named::add));
    return new Nest(
        root,
        whole.overlaps().stream()
            .filter(overlap -> named.contains(overlap.first()) && named.contains(overlap.second()))
            .toList(),
        live,
        new Surroundings(
            taken, false, around.shortCircuits(), around.retestsBounds(), premises, Set.of()));
  }

  private static Variable outside(Variable counter) {
    return Variable.scalar(counter.id(), counter.name(), counter.type(), Variable.Home.OUTSIDE);
  }

  /** The bound loops alone, which are all that the code around a row has of the author's. */
  public Nest frame() {
    List<Loop> loops = Build.nested(bound, List.of()).stream().map(Loop.class::cast).toList();
    return new Nest(loops, List.of(), Set.of(), row().surroundings());
  }

  public List<Variable> counters() {
    return bound.stream().map(Loop::counter).toList();
  }

  private List<Variable> outerCounters() {
    return counters().subList(0, bound.size() - 1);
  }

  /** Whether a bound reads one of these lower-case {@code names}. */
  public boolean boundsName(Collection<String> names) {
    return bound.stream()
        .flatMap(loop -> loop.expressions().stream())
        .flatMap(Uses::reads)
        .flatMap(variable -> variable.spelling().stream())
        .flatMap(Pattern.compile("\\W+")::splitAsStream)
        .anyMatch(word -> names.contains(word.toLowerCase(Locale.ROOT)));
  }

  /** What each thread must declare, with the outer counters that the author's loops do. */
  public List<Variable> variables() {
    return Stream.concat(
            outerCounters().stream()
                .filter(counter -> counter.home() == Variable.Home.NEST)
                .map(ThreadShare::outside),
            added.stream())
        .toList();
  }

  /** What comes before {@link #finding}. */
  public List<Node> counting() {
    List<Node> nodes = new ArrayList<>();
    for (int at = 0; at < bound.size(); at++) {
      LoopRange range = new LoopRange(bound.get(at));
      Expr span = plus(minus(wide(range.to()), wide(range.from())), range.isStrict() ? 0 : 1);
      nodes.add(Build.assign(extents.get(at), combine(Operator.MAX, wide(span), longNumber(0))));
    }
    nodes.add(Build.assign(total, number(0)));
    nodes.add(Build.assign(last, number(-1)));

    return nodes;
  }

  private static Expr longNumber(long value) {
    return new IntegerLiteral(value, Type.LONG);
  }

  private static Expr wide(Expr value) {
    return value instanceof IntegerLiteral literal
        ? longNumber(literal.value())
        : IntegerExprs.exactly(Type.LONG, value);
  }

  /** The empty loop, for a static schedule without a barrier. Compilers reduce it to a formula. */
  public Loop finding() {
    return upTo(
        productOf(extents),
        List.of(
            Build.assign(total, plus(Access.of(total), 1)),
            Build.assign(last, Access.of(position))));
  }

  /** The header of a loop as long. A thread that has a share runs it all in its first iteration. */
  public Loop running() {
    return upTo(productOf(extents), List.of());
  }

  private Loop upTo(Expr count, List<Node> body) {
    return new Loop(
        position,
        number(0),
        Bound.BELOW,
        count,
        number(1),
        body,
        Execution.IN_ORDER,
        Origin.GENERATED);
  }

  private static Expr productOf(List<Variable> factors) {
    return factors.stream()
        .<Expr>map(Access::of)
        .reduce((left, right) -> combine(Operator.MULTIPLY, left, right))
        .orElseThrow();
  }

  /** What follows {@link #finding}. */
  public Node start() {
    return Build.assign(next, plus(minus(Access.of(last), Access.of(total)), 1));
  }

  public Expr hasRow() {
    return IntegerExprs.test(Operator.LESS_EQUAL, Access.of(next), Access.of(last));
  }

  /** Sets the outer counters and the bounds of the next row. */
  public List<Node> takeRow() {
    List<Node> nodes = new ArrayList<>();
    for (int at = 0; at < bound.size() - 1; at++) {
      nodes.add(Build.assign(outside(counters().get(at)), counterAt(at, offsetIn(at))));
    }
    int inner = bound.size() - 1;
    Expr rest = minus(Access.of(last), Access.of(next));
    Expr restOfRow = plus(minus(Access.of(extents.getLast()), offsetIn(inner)), -1);
    nodes.add(Build.assign(total, inner == 0 ? rest : combine(Operator.MIN, rest, restOfRow)));
    nodes.add(Build.assign(from, counterAt(inner, offsetIn(inner))));
    nodes.add(Build.assign(to, counterAt(inner, plus(offsetIn(inner), Access.of(total)))));
    nodes.add(Build.assign(next, plus(plus(Access.of(next), Access.of(total)), 1)));
    return nodes;
  }

  /** How many iterations of the loop at {@code level} lie before the next one. */
  private Expr offsetIn(int level) {
    Expr offset =
        level == bound.size() - 1
            ? Access.of(next)
            : combine(
                Operator.DIVIDE,
                Access.of(next),
                productOf(extents.subList(level + 1, bound.size())));
    return level == 0 ? offset : combine(Operator.REMAINDER, offset, Access.of(extents.get(level)));
  }

  private Expr counterAt(int level, Expr offset) {
    LoopRange range = new LoopRange(bound.get(level));
    Expr first = range.first() instanceof IntegerLiteral ? range.first() : wide(range.first());
    return IntegerExprs.exactly(range.type(), plus(first, offset));
  }

  /** What stands for {@code version} of a row in the place of the author's loop. */
  public Version framing(Version version) {
    return new Version(
        Lists.append(version.changes(), "in each thread's share"),
        List.of(),
        new BooleanLiteral(true),
        List.of());
  }
}
