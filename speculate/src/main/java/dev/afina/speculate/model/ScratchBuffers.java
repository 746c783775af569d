package dev.afina.speculate.model;

import dev.afina.bytecode.lower.RoutineWriter;
import dev.afina.ir.Expr;
import dev.afina.ir.Node;
import dev.afina.ir.Type;
import dev.afina.ir.Variable;
import dev.afina.transform.Build;
import dev.afina.transform.Rewrite;
import dev.afina.transform.Uses;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A version whose buffers are allocated first, one for each thread. An allocation in its loops
 * could fail after it has written, and so would need a backup.
 *
 * @param allocations to run before {@code body}
 */
record ScratchBuffers(List<Node> allocations, List<Node> body) {
  /** Keeps the buffers of two threads out of each other's cache lines. */
  private static final int PADDING = 16;

  static ScratchBuffers of(List<Node> version, int threads, Chunk chunk) {
    List<Node> allocations = new ArrayList<>();
    List<Node> body = version;
    for (Variable buffer :
        Uses.declarations(version)
            .map(Node.Declare::variable)
            .filter(variable -> variable.rank() > 0)
            .distinct()
            .toList()) {
      List<Node.Declare> declarations =
          Uses.declarations(body).filter(declare -> declare.variable().equals(buffer)).toList();
      List<Integer> extents = new ArrayList<>(List.of(threads));
      for (int level = 0; level < buffer.rank(); level++) {
        int dimension = level;
        extents.add(
            declarations.stream()
                    .mapToInt(declare -> declare.extents().get(dimension))
                    .max()
                    .orElseThrow()
                + (level == buffer.rank() - 1 ? PADDING : 0));
      }
      Variable all = chunk.buffer(buffer.name(), buffer.type(), extents.size());
      allocations.add(new Node.Declare(all, extents, Optional.empty()));
      // Threads that start later share the buffer of the one that declared it.
      Variable owner = chunk.temporary("owner", Type.INT);
      Node claim = Build.declare(owner, Expr.Access.of(RoutineWriter.WORKER));
      body =
          Rewrite.lists(
              body,
              nodes ->
                  nodes.stream().map(node -> declarations.contains(node) ? claim : node).toList());
      body =
          Rewrite.accesses(
              body,
              buffer::equals,
              element ->
                  new Expr.Access(
                      all,
                      Stream.concat(Stream.of(Expr.Access.of(owner)), element.subscripts().stream())
                          .toList()));
    }
    return new ScratchBuffers(allocations, body);
  }
}
