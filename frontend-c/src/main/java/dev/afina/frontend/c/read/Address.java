package dev.afina.frontend.c.read;

import dev.afina.frontend.c.memory.Place;
import dev.afina.ir.Expr;
import dev.afina.ir.Operator;
import dev.afina.ir.Type;
import java.util.Optional;

/** The value of a pointer. */
sealed interface Address {
  /** What the pointer or array {@code row} points to, moved by {@code offset} elements. */
  record Into(Place row, Optional<Expr> offset) implements Address {
    Into movedBy(Expr distance) {
      return new Into(row, Optional.of(offset.map(start -> sum(start, distance)).orElse(distance)));
    }

    /** Adds in 64 bits, since a narrow sum may overflow where two pointer steps do not. */
    private static Expr sum(Expr start, Expr distance) {
      if (start instanceof Expr.IntegerLiteral(long value, _) && value == 0) {
        return distance;
      }
      if (distance instanceof Expr.IntegerLiteral(long value, _) && value == 0) {
        return start;
      }
      boolean isWide = Arithmetic.common(start.type(), distance.type()).bits() >= Long.SIZE;
      return Arithmetic.binary(
          Operator.ADD, isWide ? start : new Expr.Cast(start, Type.LONG), distance);
    }
  }

  /** The address of an object that is not an array element. */
  record Of(Place place) implements Address {}
}
