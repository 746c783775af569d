package dev.afina.speculate.model;

import static dev.afina.speculate.model.Exprs.inInts;
import static dev.afina.speculate.model.Exprs.integer;
import static dev.afina.speculate.model.Exprs.store;

import dev.afina.bytecode.protocol.Slots;
import dev.afina.ir.Expr;
import dev.afina.ir.Node;
import dev.afina.ir.Operator;
import dev.afina.ir.Type;
import dev.afina.transform.Build;
import dev.afina.transform.Uses;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The subscripts and bounds that a chunk reads from arrays that it does not write, and its strides.
 */
public final class IndirectLoads {
  /** How many iterations of each loop are sampled. */
  private static final int TRIPS = 3;

  private final Chunk chunk;
  private final List<SampledLoad> sampledLoads = new ArrayList<>();

  /** Its outputs begin at {@code start}: a count, then each point's counters and loaded value. */
  private record SampledLoad(Expr.Access load, List<Node.Loop> loops, int start) {
    int width() {
      return loops.size() + 1;
    }

    int end() {
      return start + 1 + width() * (int) Math.pow(TRIPS, loops.size());
    }
  }

  public IndirectLoads(Chunk chunk) {
    this.chunk = chunk;
    int start = 0;
    for (Expr.Access load :
        Stream.concat(loadsOf(chunk).filter(it -> !chunk.isInvariant(it)), stridesOf(chunk))
            .toList()) {
      SampledLoad next = new SampledLoad(load, loopsOf(load), start);
      if (next.end() <= Slots.OUTPUT_COUNT
          && next.loops().stream().allMatch(this::isKnownBeforeChunk)) {
        sampledLoads.add(next);
        start = next.end();
      }
    }
  }

  static Stream<Expr.Access> loadsOf(Chunk chunk) {
    return IndexExpressions.of(List.of(chunk.root()))
        .flatMap(ExceptionAnalysis::elements)
        .filter(load ->
            load.type().isInteger()
                && load.type().bits() <= Integer.SIZE
                && chunk.isKnownBeforeChunk(load))
        .distinct();
  }

  /**
   * The inputs by which a subscript multiplies a counter. A library that serves views has one for
   * each dimension, and one of those is mostly 1.
   */
  private static Stream<Expr.Access> stridesOf(Chunk chunk) {
    List<Expr.Access> strides =
        Uses.accesses(List.of(chunk.root()))
            .flatMap(access -> access.subscripts().stream())
            .flatMap(Expr::walk)
            .filter(part ->
                part instanceof Expr.Binary product
                    && product.is(Operator.MULTIPLY)
                    && !chunk.isInvariant(product))
            .flatMap(product -> product.operands().stream())
            .filter(factor ->
                factor instanceof Expr.Access input
                    && input.subscripts().isEmpty()
                    && input.type().equals(Type.INT)
                    && chunk.isInvariant(input))
            .map(Expr.Access.class::cast)
            .distinct()
            .toList();
    return strides.stream().filter(_ -> strides.size() > 1);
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

  private boolean isKnownBeforeChunk(Node.Loop loop) {
    return Chunk.hasConstantStep(loop)
        && loop.expressions().stream().allMatch(chunk::isKnownBeforeChunk);
  }

  boolean isEmpty() {
    return sampledLoads.isEmpty();
  }

  /** The code that samples the loads. All outputs must be 0 before it runs. */
  List<Node> observation() {
    return sampledLoads.stream().flatMap(it -> observation(it).stream()).toList();
  }

  private List<Node> observation(SampledLoad sampled) {
    Expr count = chunk.output(integer(sampled.start()));
    List<Expr> point =
        new ArrayList<>(
            sampled.loops().stream().<Expr>map(loop -> Expr.Access.of(loop.counter())).toList());
    point.add(sampled.load());
    List<Node> body = new ArrayList<>();
    for (Expr value : point) {
      Expr earlier = inInts(Operator.MULTIPLY, count, integer(sampled.width()));
      body.add(
          store(
              chunk.output(
                  inInts(Operator.ADD, earlier, integer(sampled.start() + 1L + body.size()))),
              value));
    }
    body.add(store(count, inInts(Operator.ADD, count, integer(1))));
    for (Node.Loop loop : sampled.loops().reversed()) {
      Expr done =
          inInts(
              Operator.DIVIDE,
              inInts(Operator.SUBTRACT, Expr.Access.of(loop.counter()), loop.first()),
              loop.step());
      List<Node> leave =
          Build.when(
              Exprs.test(Operator.GREATER_EQUAL, done, integer(TRIPS)), List.of(new Node.Break()));
      body = List.of(loop.withBody(Build.joined(leave, body)));
    }
    return body;
  }

  /** A guess for each load whose samples fit an affine function. */
  public List<Guess> fit(double[] outputs) {
    return sampledLoads.stream()
        .flatMap(it ->
            AffineFunction.through(points(it, outputs))
                .filter(line -> !it.load().subscripts().isEmpty() || line.offset() == 1)
                .map(line -> new Guess(it.load(), it.loops(), line))
                .stream())
        .toList();
  }

  private static List<long[]> points(SampledLoad sampled, double[] outputs) {
    return IntStream.iterate(sampled.start() + 1, at -> at + sampled.width())
        .limit((long) outputs[sampled.start()])
        .mapToObj(at ->
            Arrays.stream(outputs, at, at + sampled.width())
                .mapToLong(output -> (long) output)
                .toArray())
        .toList();
  }
}
