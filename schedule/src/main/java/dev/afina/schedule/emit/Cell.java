package dev.afina.schedule.emit;

import dev.afina.nest.Variable;
import dev.afina.schedule.term.Term;
import java.util.List;

/**
 * Where a variable of the nest is kept in a version.
 *
 * @param subscripts for a buffer, in terms of the dimensions of the statements that use it
 */
record Cell(Variable variable, List<Term> subscripts) {

  static Cell of(Variable scalar) {
    return new Cell(scalar, List.of());
  }
}
