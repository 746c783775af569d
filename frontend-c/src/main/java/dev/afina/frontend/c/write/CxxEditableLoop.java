package dev.afina.frontend.c.write;

import dev.afina.frontend.Directives;
import dev.afina.frontend.EditableLoop;
import dev.afina.frontend.c.guard.BuildGuard;
import dev.afina.frontend.c.parse.Lexer;
import dev.afina.frontend.c.parse.Token;
import dev.afina.frontend.text.Edit;
import dev.afina.frontend.text.SourceFile;
import dev.afina.ir.Nest;
import dev.afina.ir.Node;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * Prints a refactoring's result in place of loops of C++. Each comment goes above the first
 * statement that stems from its own line, or from a later one.
 *
 * @param guard empty if all builds read the same text
 */
public record CxxEditableLoop(
    SourceFile file, NestText.Extent extent, Nest nest, Optional<BuildGuard> guard)
    implements EditableLoop {

  @Override
  public List<Edit> replacedBy(List<Node> nodes) {
    NestText at = NestText.inCxx(file, extent);
    LineWriter lines = new LineWriter(at.style, at.placement.indentation());
    if (guard.isEmpty()) {
      boolean isOneLoop = nodes.size() == 1 && nodes.getFirst() instanceof Node.Loop;
      lines.inBlockIf(
          (extent.isSoleStatement() && !isOneLoop)
              || nodes.stream().anyMatch(Node.Declare.class::isInstance),
          () -> print(nodes, at, lines));
    } else {
      BuildGuardPrinter printer = new BuildGuardPrinter(guard.get(), lines);
      lines.inBlockIf(
          extent.isSoleStatement(),
          () -> {
            printer.open();
            lines.open(printer.head(), true);
            print(nodes, at, lines);
            printer.openFallback();
            lines.addVerbatim(at.placement.original(), extent.isSoleStatement() ? 2 : 1);
            lines.close();
          });
    }
    return List.of(at.placement.replacedBy(lines, at.source));
  }

  private void print(List<Node> nodes, NestText at, LineWriter lines) {
    NavigableMap<Integer, String> comments = commentsIn(at.placement);
    NameAllocator names = new NameAllocator(nodes, nest.surroundings().takenNames());
    Consumer<Integer> flushing =
        line -> {
          while (!comments.isEmpty() && file.origin(comments.firstKey()).line() <= line) {
            lines.add(comments.pollFirstEntry().getValue());
          }
        };
    new StatementPrinter(
            lines,
            at.dialect,
            names,
            nodes,
            (loop, printing) -> {
              LoopPragma.write(loop, Directives.OPEN_MP, names, lines);
              printing.run();
            })
        .announcing(node -> flushing.accept(node.origin().line()))
        .block(nodes);
    flushing.accept(Integer.MAX_VALUE);
  }

  private NavigableMap<Integer, String> commentsIn(Placement placement) {
    String text = file.text().substring(placement.start(), placement.end());
    NavigableMap<Integer, String> comments = new TreeMap<>();
    int from = 0;
    for (Token token :
        Stream.concat(
                Lexer.tokens(text).stream(), Stream.of(new Token("", text.length(), text.length())))
            .toList()) {
      Comments.COMMENT
          .matcher(text)
          .region(from, token.start())
          .results()
          .forEach(comment -> comments.put(placement.start() + comment.start(), comment.group()));
      from = token.end();
    }
    return comments;
  }
}
