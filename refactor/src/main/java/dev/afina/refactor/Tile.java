package dev.afina.refactor;

import dev.afina.ir.Execution;
import dev.afina.ir.Expr;
import dev.afina.ir.Expr.Access;
import dev.afina.ir.Expr.Binary;
import dev.afina.ir.Expr.Conditional;
import dev.afina.ir.Expr.IntegerLiteral;
import dev.afina.ir.MissedReason;
import dev.afina.ir.Nest;
import dev.afina.ir.Node;
import dev.afina.ir.Node.Loop;
import dev.afina.ir.Operator;
import dev.afina.ir.Origin;
import dev.afina.ir.Refusal;
import dev.afina.ir.Replacement;
import dev.afina.ir.Shape;
import dev.afina.ir.Type;
import dev.afina.polyhedral.term.Term;
import dev.afina.transform.Build;
import dev.afina.transform.NameGenerator;
import dev.afina.transform.bounds.CounterIntervals;
import dev.afina.transform.bounds.IntegerExprs;
import dev.afina.transform.bounds.LoopMerger;
import dev.afina.transform.bounds.LoopRange;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/**
 * Cuts nested loops into tiles of {@code size} iterations each way, as many loops as that is legal
 * for. {@code do i = 1, n} becomes {@code do i_tile = 1, n, 32; do i = i_tile, min(i_tile + 31,
 * n)}, where {@code i_tile} has 64 bits, so that it cannot overflow.
 */
public record Tile(int size) implements NestRefactoring {
  public Tile {
    if (size < 2) {
      throw new IllegalArgumentException("a tile has at least 2 iterations");
    }
  }

  @Override
  public String name() {
    return "tile";
  }

  @Override
  public String title() {
    return "Tile by " + size;
  }

  @Override
  public Nest removeScalarDependences(Analysis analysis) {
    return Band.from(analysis.root()).getFirst().withoutScalarDependences(analysis);
  }

  @Override
  public Replacement applyTo(Analysis analysis) {
    Band deepest = Band.from(analysis.root()).getFirst();
    for (int depth = deepest.size(); depth > 2; depth--) {
      try {
        return tile(deepest.outermost(depth), analysis);
      } catch (Refusal tooDeep) {
        // Fewer loops may still do.
      }
    }
    return tile(deepest.outermost(Math.min(2, deepest.size())), analysis);
  }

  private Replacement tile(Band band, Analysis analysis) {
    String names = String.join(", ", band.names());
    band.prove(
        "tiling " + names,
        analysis,
        pair -> Term.any(IntStream.range(0, band.size()).mapToObj(pair::backwards).toList()));
    boolean cuttable =
        band.loops().stream().filter(band::isNonRectangular).allMatch(Tile::isCuttable);
    List<Node> nodes =
        cuttable
            ? tiles(band, analysis)
            : RectangularHull.around(band, hull -> tiles(hull, analysis));
    return new Replacement(
        "tiled %s by %d%s".formatted(names, size, band.splitting()), band.around(nodes, analysis));
  }

  /**
   * Whether a non-rectangular loop can restart in each tile, from a bound that the tile's corner
   * gives.
   */
  private static boolean isCuttable(Loop loop) {
    return LoopMerger.suits(loop)
        && loop.expressions().stream()
            .flatMap(Expr::walk)
            .noneMatch(part -> part instanceof Binary binary && binary.is(Operator.REMAINDER));
  }

  private List<Node> tiles(Band band, Analysis analysis) {
    CounterIntervals intervals = new CounterIntervals(band.counters());
    List<Loop> tiles = new ArrayList<>();
    List<Loop> points = new ArrayList<>();
    for (Loop loop : band.loops()) {
      LoopRange range = new LoopRange(loop);
      Loop tile = tileLoop(range, intervals, analysis.names());
      Expr start = Access.of(tile.counter());
      Expr end = end(range, start, tile.limit());
      tiles.add(tile);
      points.add(
          pointLoop(
              range,
              start,
              band.isNonRectangular(loop) ? end(range, start, wideLimit(range)) : end,
              band.isNonRectangular(loop)));
      Expr last = range.isStrict() ? IntegerExprs.plus(end, -range.direction()) : end;
      intervals.limit(loop.counter(), range.direction(), start, last);
    }
    return guarded(band, Build.nested(tiles, Build.nested(points, band.innerBody())));
  }

  /** Where a loop compares its counter as unsigned, a negative first value makes it empty. */
  private static List<Node> guarded(Band band, List<Node> nodes) {
    List<Node> guarded = nodes;
    for (Loop loop : band.loops().reversed()) {
      LoopRange range = new LoopRange(loop);
      if (!band.isNonRectangular(loop)
          && !(range.from() instanceof IntegerLiteral)
          && range.from().type().isUnsigned()) {
        guarded = range.whenEntered(guarded, false);
      }
    }
    return guarded;
  }

  private Loop tileLoop(LoopRange range, CounterIntervals outer, NameGenerator names) {
    Loop loop = range.loop();
    Supplier<Refusal> notLinear =
        () -> MissedReason.BOUNDS_NOT_LINEAR.at(loop.origin(), loop.counter().name());
    boolean upwards = range.direction() >= 0;
    Expr width =
        IntegerExprs.times(size, IntegerExprs.as(Type.LONG, IntegerExprs.wide(range.stride())));
    return new Loop(
        names.variable(loop.counter(), "tile", Type.LONG, Shape.SCALAR),
        outer.extreme(IntegerExprs.as(Type.LONG, range.first()), !upwards).orElseThrow(notLinear),
        loop.bound(),
        outer.extreme(wideLimit(range), upwards).orElseThrow(notLinear),
        range.direction() < 0 ? IntegerExprs.negated(width) : width,
        List.of(),
        Execution.IN_ORDER,
        Origin.GENERATED);
  }

  private static Expr wideLimit(LoopRange range) {
    return IntegerExprs.as(Type.LONG, range.to());
  }

  /** The limit of the tile that begins at {@code start}. */
  private Expr end(LoopRange range, Expr start, Expr limit) {
    Expr stride = IntegerExprs.as(Type.LONG, IntegerExprs.wide(range.stride()));
    Expr reach =
        IntegerExprs.moved(
            start,
            range.direction(),
            IntegerExprs.times(range.isStrict() ? size : size - 1, stride));
    if (range.direction() != 0) {
      return IntegerExprs.extremum(-range.direction(), List.of(reach, limit));
    }
    return new Conditional(
        IntegerExprs.test(Operator.GREATER, range.stride(), IntegerExprs.number(0)),
        IntegerExprs.extremum(-1, List.of(reach, limit)),
        IntegerExprs.extremum(1, List.of(reach, limit)),
        Type.LONG);
  }

  private static Loop pointLoop(LoopRange range, Expr start, Expr end, boolean nonRectangular) {
    Loop loop = range.loop();
    Expr first =
        nonRectangular
            ? IntegerExprs.extremum(
                range.direction(), List.of(start, IntegerExprs.as(Type.LONG, range.first())))
            : start;
    return loop.withRange(
        IntegerExprs.as(range.type(), first),
        loop.bound(),
        IntegerExprs.as(range.type(), end),
        loop.step());
  }
}
