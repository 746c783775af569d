package dev.afina.source.fortran.flow;

import java.util.List;

/** A loop, as the positions of its first and last step in a {@link Structure}. */
public record DoLoop(int start, int end, List<DoLoop> inner) {
  public boolean holds(int position) {
    return start <= position && position <= end;
  }
}
