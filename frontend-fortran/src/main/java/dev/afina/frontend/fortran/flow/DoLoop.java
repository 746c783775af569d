package dev.afina.frontend.fortran.flow;

import java.util.List;

/** A loop, as the positions of its first and last step in a {@link Structure}. */
public record DoLoop(int start, int end, List<DoLoop> inner) {
  /** The loop that opens at {@code head}, without the list of those inside it. */
  public static DoLoop at(int head, Structure structure) {
    return new DoLoop(head, structure.end(head), List.of());
  }
}
