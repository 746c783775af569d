package dev.afina.loops.differential;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;

/** Makes the kernel that a seed stands for. */
final class KernelGenerator {
  private static final List<String> ARRAY_NAMES = List.of("a", "b", "c", "d");

  private enum Family {
    FREE,
    PRODUCT,
    FACTORIZATION,
    STENCIL,
    WORK_ARRAY
  }

  private final Dice dice;
  private final Style style;
  private final List<Variation> hazards;

  private KernelGenerator(Dice dice, Style style, List<Variation> hazards) {
    this.dice = dice;
    this.style = style;
    this.hazards = hazards;
  }

  static Kernel generate(long seed) {
    Dice dice = new Dice(seed);
    return new KernelGenerator(dice, Style.random(Dialect.of(seed), dice), List.of())
        .kernel(seed, (nest, _) -> List.of(nest));
  }

  /** A kernel with any {@link Quirk}s and {@link Variation}s, and most likely with those given. */
  static Kernel generateWithQuirks(long seed, List<Quirk> favoured, List<Variation> hazards) {
    Dice dice = new Dice(seed);
    Style style = Style.random(Dialect.of(seed), dice).varied(dice);
    return new KernelGenerator(dice, style, hazards)
        .kernel(
            seed,
            (nest, readOnly) ->
                new Quirks(dice, style, favoured, readOnly).addTo(List.of(nest), 0));
  }

  /** A kernel of two or three nests in a row, which share their arrays and scalars. */
  static Kernel generateNeighbours(long seed) {
    Dice dice = new Dice(seed);
    return new KernelGenerator(dice, Style.random(Dialect.of(seed), dice), List.of())
        .neighbours(seed);
  }

  /** A kernel whose innermost loop mixes vector work with calls, branches and recurrences. */
  static Kernel generateMixed(long seed) {
    Dice dice = new Dice(seed);
    return new KernelGenerator(dice, Style.random(Dialect.of(seed), dice), List.of()).mixed(seed);
  }

  private Kernel mixed(long seed) {
    List<Array> arrays = arrays(Family.FREE);
    Loops loops = new Loops(dice, style);
    FreeNests nests = new FreeNests(dice, style, loops, arrays, dice.between(1, 2));
    return kernel(seed, arrays, loops, List.of(nests.mixed(Scope.EMPTY)));
  }

  private Kernel neighbours(long seed) {
    List<Array> arrays = arrays(Family.FREE);
    Loops loops = new Loops(dice, style);
    List<Statement> body = new ArrayList<>();
    for (int count = dice.among(List.of(2, 2, 3)); count > 0; count--) {
      int depth = dice.among(List.of(1, 2, 2));
      body.add(new FreeNests(dice, style, loops, arrays, depth).nest());
      if (dice.chance(20)) {
        body.add(new Statement.Remark(count));
      }
    }
    return kernel(seed, arrays, loops, body);
  }

  private Kernel kernel(long seed, BiFunction<Statement, Array, List<Statement>> finish) {
    Family family = dice.chance(35) ? Family.FREE : dice.among(List.of(Family.values()));
    List<Array> arrays = arrays(family);
    Loops loops = new Loops(dice, style);
    Statement.Loop nest =
        style.spelling() == Style.Spelling.CONCURRENT
            ? new ClassicNests(dice, style, loops, arrays).elementwise(Scope.EMPTY)
            : switch (family) {
              case FREE -> new FreeNests(dice, style, loops, arrays).nest();
              case PRODUCT -> new ClassicNests(dice, style, loops, arrays).product();
              case FACTORIZATION -> new ClassicNests(dice, style, loops, arrays).factorization();
              case WORK_ARRAY -> new WorkArrayNests(dice, style, loops, arrays).nest();
              case STENCIL -> new ClassicNests(dice, style, loops, arrays).stencil();
            };
    return kernel(seed, arrays, loops, finish.apply(nest, arrays.getLast()));
  }

  private Kernel kernel(long seed, List<Array> arrays, Loops loops, List<Statement> body) {
    int readChance = dice.among(List.of(0, 0, 50, 100));
    List<Term.Scalar> readAfter =
        Kernel.declaredBefore(body).stream().filter(_ -> dice.chance(readChance)).toList();
    List<Kernel.Sizes> calls = calls(loops.smallestSize());
    return Variations.addTo(
        new Kernel(seed, style, arrays, body, readAfter, calls, Variants.NONE), hazards, dice);
  }

  private List<Array> arrays(Family family) {
    boolean overlapping = style.overlaps();
    boolean secondChanges =
        overlapping
            || family == Family.STENCIL
            || family == Family.WORK_ARRAY
            || (family == Family.FREE && dice.chance(60));
    int commonRank = family == Family.STENCIL ? dice.among(List.of(1, 2, 2, 2, 3)) : 2;
    Array.Layout commonLayout = layout();
    List<Array> arrays = new ArrayList<>();
    for (String name : ARRAY_NAMES) {
      int rank = family == Family.FREE ? dice.among(List.of(1, 2, 2, 2, 3)) : commonRank;
      Array.Layout layout = dice.chance(style.oddity()) ? layout() : commonLayout;
      if (rank != 2 && layout != Array.Layout.FLAT) {
        layout = Array.Layout.CONSTANT_EXTENTS;
      }
      if (layout == Array.Layout.FLAT && style.spelling() == Style.Spelling.CONCURRENT) {
        layout = Array.Layout.CONSTANT_EXTENTS;
      }
      boolean changes = arrays.isEmpty() || (arrays.size() == 1 && secondChanges);
      // C lets two pointers reach the same element only if they have one type.
      NumberType type = overlapping && changes ? style.valueType() : style.dataType(dice);
      arrays.add(new Array(name, type, rank, layout, stride(rank), changes));
    }
    return arrays;
  }

  private Array.Layout layout() {
    return style.dialect() == Dialect.C
        ? dice.among(List.of(Array.Layout.values()))
        : dice.among(
            List.of(
                Array.Layout.CONSTANT_EXTENTS, Array.Layout.LEADING_DIMENSION, Array.Layout.FLAT));
  }

  /** With a size as the stride, rows may run into each other. */
  private Term stride(int rank) {
    if (dice.chance(40)) {
      return dice.among(Loops.SIZES);
    }
    return rank == 3 ? new Term.Whole(Array.NARROW) : new Term.Size("ld");
  }

  private List<Kernel.Sizes> calls(int smallest) {
    List<Kernel.Sizes> calls = new ArrayList<>();
    for (int size : List.of(smallest, smallest + 1, 7, 12, Scope.GREATEST_SIZE - 1)) {
      calls.add(new Kernel.Sizes(size, size, size));
    }
    calls.add(new Kernel.Sizes(smallest, 5, 6));
    calls.add(new Kernel.Sizes(6, smallest, 5));
    calls.add(new Kernel.Sizes(5, 6, smallest));
    for (int greatest :
        List.of(4, 8, Scope.GREATEST_SIZE, Scope.GREATEST_SIZE, Scope.GREATEST_SIZE)) {
      calls.add(
          new Kernel.Sizes(
              dice.between(smallest, greatest),
              dice.between(smallest, greatest),
              dice.between(smallest, greatest)));
    }
    return calls;
  }
}
