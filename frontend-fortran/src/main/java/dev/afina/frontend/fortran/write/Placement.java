package dev.afina.frontend.fortran.write;

import dev.afina.frontend.fortran.scan.SourceLines;
import dev.afina.frontend.text.Edit;
import dev.afina.ir.Nest;
import dev.afina.ir.Node;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * What a writer must know about the place of a nest.
 *
 * @param original the author's lines
 * @param hiddenIntrinsics those that must be declared again before generated code can call them
 * @param undeclared the implicitly typed variables that must be named before any block opens
 * @param neededNames in lower case, the user's names that the nest needs, which no block may hide
 * @param nonPrivatizable in lower case, the names that OpenMP forbids in a private clause
 * @param nodes the IR of the author's lines
 * @param serialGuard present if they hold OpenMP that this build ignores
 * @param followsDirective whether an OpenMP directive may stand just before them
 * @param callees the procedures of which the nodes hold copies
 * @param isPure whether they stand where no variable may be volatile
 */
public record Placement(
    SourceLines.Span original,
    Style style,
    Set<String> takenNames,
    Set<String> hiddenIntrinsics,
    List<String> undeclared,
    Set<String> neededNames,
    Set<String> nonPrivatizable,
    List<Node> nodes,
    BuildGuard guard,
    Optional<SerialGuard> serialGuard,
    boolean followsDirective,
    List<String> callees,
    Optional<SharedLines> sharedLines,
    boolean isPure) {
  /**
   * For {@code nest} in code that has declared all names, and where no directive comes just before.
   */
  Placement inner(SourceLines.Span text, Style innerStyle, Nest nest, Set<String> taken) {
    return new Placement(
        text,
        innerStyle,
        taken,
        hiddenIntrinsics,
        List.of(),
        neededNames,
        nonPrivatizable,
        nest.nodes(),
        guard,
        serialGuard,
        false,
        callees,
        Optional.empty(),
        isPure);
  }

  /** The same, with more variables that must be named before a block opens. */
  public Placement withUndeclared(List<String> names) {
    return new Placement(
        original,
        style,
        takenNames,
        hiddenIntrinsics,
        names,
        neededNames,
        nonPrivatizable,
        nodes,
        guard,
        serialGuard,
        followsDirective,
        callees,
        sharedLines,
        isPure);
  }

  /** The same for a nest that has only a part of its first or its last line. */
  public Placement within(SharedLines lines) {
    return new Placement(
        lines.original(),
        style,
        takenNames,
        hiddenIntrinsics,
        undeclared,
        neededNames,
        nonPrivatizable,
        nodes,
        guard,
        serialGuard,
        followsDirective,
        callees,
        Optional.of(lines),
        isPure);
  }

  Edit replacedBy(String text) {
    return sharedLines
        .map(lines -> lines.replacedBy(text))
        .orElseGet(() -> new Edit(original.start(), original.end(), text));
  }
}
