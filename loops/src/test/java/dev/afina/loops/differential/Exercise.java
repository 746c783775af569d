package dev.afina.loops.differential;

import dev.afina.refactor.Fission;
import dev.afina.refactor.Fuse;
import dev.afina.refactor.Hoist;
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
import java.util.List;

/** A kind of refactoring, and the quirks that give it something to work on. */
enum Exercise {
  UNROLL_AND_JAM,
  UNROLL,
  UNROLL_FULLY,
  INTERCHANGE,
  FUSE,
  FISSION,
  TILE,
  REVERSE,
  SKEW,
  HOIST,
  UNSWITCH,
  SCALAR_REPLACE,
  PARALLELIZE;

  /** The number of exercises is odd, so each meets every {@link Dialect}. */
  static Exercise of(long seed) {
    return values()[Math.floorMod(seed, values().length)];
  }

  List<Quirk> favoured() {
    return switch (this) {
      case UNROLL ->
          List.of(Quirk.FAR_BOUNDS, Quirk.CALL, Quirk.VARIABLE_STEP, Quirk.PRINT, Quirk.LEAVE);
      case UNROLL_FULLY -> List.of(Quirk.CONSTANT_BOUNDS);
      case FUSE -> List.of(Quirk.TWIN);
      case FISSION, SCALAR_REPLACE -> List.of(Quirk.SECOND_STATEMENT);
      case HOIST -> List.of(Quirk.INVARIANT_VALUE);
      case UNSWITCH -> List.of(Quirk.INVARIANT_GUARD, Quirk.CALL, Quirk.PRINT);
      case UNROLL_AND_JAM -> List.of(Quirk.SECOND_STATEMENT, Quirk.RUNNING_INDEX);
      case INTERCHANGE, TILE, REVERSE, SKEW, PARALLELIZE -> List.of();
    };
  }

  /** The variations that are most likely to make this refactoring wrong. */
  List<Variation> hazards() {
    return switch (this) {
      case HOIST -> List.of(Variation.FACTOR, Variation.REAL_TYPE, Variation.VALUE_FUNCTION);
      case SCALAR_REPLACE -> List.of(Variation.REAL_TYPE, Variation.INDEX_FUNCTION);
      case UNROLL, UNROLL_FULLY ->
          List.of(Variation.EXTENT, Variation.LATER_READ, Variation.STATEMENT_MACRO);
      case PARALLELIZE -> List.of(Variation.LATER_READ, Variation.INDEX_FUNCTION);
      case UNSWITCH -> List.of(Variation.DIRECTIVE, Variation.STATEMENT_MACRO);
      case UNROLL_AND_JAM, INTERCHANGE, FUSE, FISSION, TILE, REVERSE, SKEW ->
          List.of(Variation.INDEX_FUNCTION, Variation.VALUE_FUNCTION, Variation.EXTENT);
    };
  }

  /** One refactoring of this kind, for a loop with {@code depth} levels. */
  Refactoring refactoring(Dice dice, int depth) {
    return switch (this) {
      case UNROLL_AND_JAM ->
          new UnrollAndJam(
              depth > 2 && dice.chance(30)
                  ? List.of(dice.between(1, 3), dice.between(2, 3))
                  : List.of(dice.between(2, 4)));
      case UNROLL -> new Unroll(dice.between(2, 5));
      case UNROLL_FULLY -> new UnrollFully();
      case INTERCHANGE ->
          new Interchange(
              depth > 2 && dice.chance(50) ? dice.shuffled(List.of("i", "j", "k")) : List.of());
      case FUSE -> new Fuse();
      case FISSION -> new Fission();
      case TILE -> new Tile(dice.among(List.of(2, 3, 4, 8, 32)));
      case REVERSE -> new Reverse();
      case SKEW -> new Skew(dice.between(1, 3));
      case HOIST -> new Hoist();
      case UNSWITCH -> new Unswitch();
      case SCALAR_REPLACE -> new ScalarReplace();
      case PARALLELIZE -> new Parallelize();
    };
  }
}
