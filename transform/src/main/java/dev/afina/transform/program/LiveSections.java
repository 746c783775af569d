package dev.afina.transform.program;

import dev.afina.ir.Expr;
import dev.afina.ir.Variable;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * For some global arrays of a nest, the sections in which the program may read what the nest
 * leaves. That is known only of the whole program as it is built now.
 *
 * @param conditions what must hold at the nest for that
 */
public record LiveSections(Map<Variable, List<Section>> byArray, List<Expr> conditions) {

  public static final LiveSections UNKNOWN = new LiveSections(Map.of(), List.of());

  public LiveSections {
    byArray = Map.copyOf(byArray);
    conditions = List.copyOf(conditions);
  }

  /** Empty if all of {@code array} may be read. */
  public Optional<List<Section>> of(Variable array) {
    return Optional.ofNullable(byArray.get(array));
  }
}
