package dev.afina.ir;

import java.util.List;

/**
 * What a refactoring puts in place of a nest. A node that stems from one of the author's keeps that
 * one's origin, in every copy, so that a writer can find its comments and its spelling.
 *
 * @param summary what was done, such as "unrolled j by 4 and jammed it into i"
 */
public record Replacement(String summary, List<Node> nodes) {
  public Replacement {
    nodes = List.copyOf(nodes);
  }
}
