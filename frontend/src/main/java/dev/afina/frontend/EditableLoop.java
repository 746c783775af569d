package dev.afina.frontend;

import dev.afina.frontend.text.Edit;
import dev.afina.ir.Nest;
import dev.afina.ir.Node;
import java.util.List;

/**
 * A loop as a refactoring sees it. Unlike the nest of a {@link Site}, it keeps the author's
 * declarations and directives, and holds code that the IR cannot express as opaque statements.
 */
public interface EditableLoop {
  Nest nest();

  /**
   * The edits that put {@code nodes} in place of the nest, as ordinary code without markers. What
   * is unchanged keeps its text, and no comment is lost.
   *
   * @throws dev.afina.ir.Refusal if they cannot be written here
   */
  List<Edit> replacedBy(List<Node> nodes);
}
