package dev.afina.frontend.c.read;

import dev.afina.frontend.c.draft.Touches;
import dev.afina.ir.Node;
import dev.afina.ir.Reason;
import dev.afina.ir.Refusal;
import dev.afina.ir.Variable;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.eclipse.cdt.core.dom.ast.IASTStatement;
import org.jspecify.annotations.Nullable;

/** Declarations and stores that one pass found it cannot model, and that the next keeps opaque. */
final class Exclusions {
  private final Map<IASTStatement, Reason> declarations = new HashMap<>();
  private final Map<Variable, Reason> stores = new HashMap<>();

  void exclude(IASTStatement declaration, Reason why) {
    declarations.putIfAbsent(declaration, why);
  }

  void excludeStores(Variable variable, Reason why) {
    stores.putIfAbsent(variable, why);
  }

  int size() {
    return declarations.size() + stores.size();
  }

  void check(IASTStatement statement) {
    refuse(declarations.get(statement));
  }

  void check(List<Node> nodes) {
    Touches.stores(nodes).forEach(stored -> refuse(stores.get(stored)));
  }

  private static void refuse(@Nullable Reason why) {
    if (why != null) {
      throw new Refusal(why);
    }
  }
}
