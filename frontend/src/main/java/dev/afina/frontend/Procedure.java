package dev.afina.frontend;

import dev.afina.ir.Origin;
import java.util.List;
import java.util.function.Supplier;

/**
 * A procedure with a body in a file.
 *
 * @param declarationsEnd in Fortran, the offset of a line at which a declaration may be added
 * @param sites reads its outermost loops
 */
public record Procedure(
    String name, int firstLine, int lastLine, int declarationsEnd, Supplier<List<Site>> sites) {
  public boolean holds(Origin place) {
    return firstLine <= place.line() && place.line() <= lastLine;
  }
}
