package dev.afina.cli.lsp;

import dev.afina.refactor.Contract;
import dev.afina.refactor.Fission;
import dev.afina.refactor.Fuse;
import dev.afina.refactor.Hoist;
import dev.afina.refactor.Inline;
import dev.afina.refactor.Interchange;
import dev.afina.refactor.Parallelize;
import dev.afina.refactor.Refactoring;
import dev.afina.refactor.Reverse;
import dev.afina.refactor.ScalarReplace;
import dev.afina.refactor.Skew;
import dev.afina.refactor.Tile;
import dev.afina.refactor.Unroll;
import dev.afina.refactor.UnrollAndJam;
import dev.afina.refactor.UnrollFully;
import dev.afina.refactor.Unswitch;
import java.util.ArrayList;
import java.util.List;

/** The refactorings to offer. The protocol cannot ask for a number, so each has its own entry. */
public record Menu(List<Integer> factors, List<Integer> tileSizes) {
  public Menu {
    factors = List.copyOf(factors);
    tileSizes = List.copyOf(tileSizes);
  }

  /** The {@code advised} refactorings, and then those for any loop. */
  List<Refactoring> startingWith(List<Refactoring> advised) {
    List<Refactoring> all = new ArrayList<>(advised);
    factors.forEach(factor -> all.add(new UnrollAndJam(List.of(factor))));
    factors.forEach(factor -> all.add(new Unroll(factor)));
    all.addAll(List.of(new UnrollFully(), new Interchange(List.of()), new Fuse(), new Fission()));
    tileSizes.forEach(size -> all.add(new Tile(size)));
    all.addAll(
        List.of(
            new Reverse(),
            new Skew(),
            new Hoist(),
            new Unswitch(),
            new ScalarReplace(),
            new Inline(),
            new Contract(),
            new Parallelize()));
    return all.stream().distinct().toList();
  }
}
