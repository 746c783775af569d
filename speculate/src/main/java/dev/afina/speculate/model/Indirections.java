package dev.afina.speculate.model;

import static dev.afina.speculate.model.Formulas.inInts;
import static dev.afina.speculate.model.Formulas.integer;
import static dev.afina.speculate.model.Formulas.store;

import dev.afina.bytecode.exchange.Slots;
import dev.afina.ir.Expr;
import dev.afina.ir.Node;
import dev.afina.ir.Operator;
import dev.afina.transform.Build;
import dev.afina.transform.Uses;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The subscripts and bounds that a chunk reads from arrays that it does not write. */
public final class Indirections {
  /** So many iterations of each loop are observed. */
  private static final int TRIPS = 3;

  private final Chunk chunk;
  private final List<Watched> watched = new ArrayList<>();

  /**
   * Its notes begin at {@code start} with the number of points. Each is the counters, then the
   * value.
   */
  private record Watched(Expr.Access load, List<Node.Loop> loops, int start) {
    int width() {
      return loops.size() + 1;
    }

    int end() {
      return start + 1 + width() * (int) Math.pow(TRIPS, loops.size());
    }
  }

  public Indirections(Chunk chunk) {
    this.chunk = chunk;
    int start = 0;
    for (Expr.Access load : loadsOf(chunk).filter(it -> !chunk.isInvariant(it)).toList()) {
      Watched next = new Watched(load, loopsOf(load), start);
      if (next.end() <= Slots.NOTE_COUNT && next.loops().stream().allMatch(this::isForeseeable)) {
        watched.add(next);
        start = next.end();
      }
    }
  }

  static Stream<Expr.Access> loadsOf(Chunk chunk) {
    return Steering.of(List.of(chunk.root()))
        .flatMap(Hazards::elements)
        .filter(load ->
            load.type().isInteger()
                && load.type().bits() <= Integer.SIZE
                && chunk.isForeseeable(load))
        .distinct();
  }

  private List<Node.Loop> loopsOf(Expr.Access load) {
    List<Expr> deciding = new ArrayList<>(List.of(load));
    List<Node.Loop> loops = new ArrayList<>();
    for (Node.Loop loop : Uses.loops(List.of(chunk.root())).toList().reversed()) {
      if (deciding.stream().anyMatch(expr -> Uses.mentions(expr, loop.counter()))) {
        loops.addFirst(loop);
        deciding.addAll(loop.expressions());
      }
    }
    return loops;
  }

  private boolean isForeseeable(Node.Loop loop) {
    return Chunk.hasConstantStep(loop)
        && loop.expressions().stream().allMatch(chunk::isForeseeable);
  }

  boolean isEmpty() {
    return watched.isEmpty();
  }

  /** The notes must be all 0 before it runs. */
  List<Node> observation() {
    return watched.stream().flatMap(it -> observation(it).stream()).toList();
  }

  private List<Node> observation(Watched subject) {
    Expr count = chunk.note(integer(subject.start()));
    List<Expr> point =
        new ArrayList<>(
            subject.loops().stream().<Expr>map(loop -> Expr.Access.of(loop.counter())).toList());
    point.add(subject.load());
    List<Node> body = new ArrayList<>();
    for (Expr value : point) {
      Expr earlier = inInts(Operator.MULTIPLY, count, integer(subject.width()));
      body.add(
          store(
              chunk.note(
                  inInts(Operator.ADD, earlier, integer(subject.start() + 1L + body.size()))),
              value));
    }
    body.add(store(count, inInts(Operator.ADD, count, integer(1))));
    for (Node.Loop loop : subject.loops().reversed()) {
      Expr done =
          inInts(
              Operator.DIVIDE,
              inInts(Operator.SUBTRACT, Expr.Access.of(loop.counter()), loop.first()),
              loop.step());
      List<Node> leave =
          Build.when(
              Formulas.test(Operator.GREATER_EQUAL, done, integer(TRIPS)),
              List.of(new Node.Break()));
      body = List.of(loop.withBody(Build.joined(leave, body)));
    }
    return body;
  }

  /** A guess for each whose observed values lie on a line. */
  public List<Guess> fit(double[] notes) {
    return watched.stream()
        .flatMap(it ->
            Line.through(points(it, notes))
                .map(line -> new Guess(it.load(), it.loops(), line))
                .stream())
        .toList();
  }

  private static List<long[]> points(Watched subject, double[] notes) {
    return IntStream.iterate(subject.start() + 1, at -> at + subject.width())
        .limit((long) notes[subject.start()])
        .mapToObj(at ->
            Arrays.stream(notes, at, at + subject.width()).mapToLong(note -> (long) note).toArray())
        .toList();
  }
}
