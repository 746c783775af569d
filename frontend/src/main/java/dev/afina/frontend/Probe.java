package dev.afina.frontend;

import dev.afina.ir.Node;
import java.util.List;

/**
 * Calls to the probe runtime around a nest, which is linked in as C:
 *
 * <pre>
 * afina_enter(id);  NEST  afina_leave(id);  FOOTPRINT  afina_seal(id);
 * </pre>
 *
 * The three take an {@code int} by value. In the footprint, an {@link dev.afina.ir.Node.Observe} is
 * {@code afina_observe_real(double)}, once for each part of a complex number, or {@code
 * afina_observe_integer(long long)}. A real wider than a double is observed as its nearest double
 * and then as what that leaves over. Without a footprint there is no {@code afina_seal}.
 *
 * @param footprint visits what the nest wrote; empty in a build that only times
 */
public record Probe(int id, List<Node> footprint) {
  public Probe {
    footprint = List.copyOf(footprint);
  }
}
