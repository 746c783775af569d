package dev.afina.frontend.c.macro;

import dev.afina.frontend.c.macro.TracedToken.Invocation;
import dev.afina.frontend.c.parse.Lexer;
import dev.afina.frontend.c.parse.Syntax;
import dev.afina.frontend.c.parse.Token;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.eclipse.cdt.core.dom.ast.IASTMacroExpansionLocation;
import org.eclipse.cdt.core.dom.ast.IASTNode;
import org.eclipse.cdt.core.dom.ast.IASTNodeLocation;
import org.eclipse.cdt.core.dom.ast.IASTPreprocessorMacroExpansion;
import org.jspecify.annotations.Nullable;

/** Maps between the written tokens of some syntax nodes and the tokens that they expand to. */
public final class Expansion {
  private final int offset;
  private final List<Token> written;
  private final List<TracedToken> expanded = new ArrayList<>();
  private final NavigableMap<Integer, Integer> positionsByOffset = new TreeMap<>();
  private final Map<Integer, List<Integer>> copies = new HashMap<>();
  private final MacroExpander expander = new MacroExpander();

  /**
   * A piece of text that expands on its own: a plain token, or a whole macro invocation.
   *
   * @param written its span among the unexpanded tokens
   * @param expanded its span among the expanded tokens
   */
  public record Piece(Span written, Span expanded, boolean isMacro) {}

  public Expansion(IASTNode root) {
    this(root.getRawSignature(), List.of(root));
  }

  /** {@code nodes} follow one another in a file whose text is {@code source}. */
  public Expansion(List<? extends IASTNode> nodes, String source) {
    this(source.substring(Syntax.start(nodes.getFirst()), Syntax.end(nodes.getLast())), nodes);
  }

  private Expansion(String text, List<? extends IASTNode> nodes) {
    offset = Syntax.start(nodes.getFirst());
    written = Lexer.tokensAndDirectives(text);
    Map<Integer, IASTPreprocessorMacroExpansion> uses = new HashMap<>();
    for (IASTNode node : nodes) {
      for (IASTNodeLocation location : node.getNodeLocations()) {
        if (location instanceof IASTMacroExpansionLocation inMacro) {
          uses.put(Syntax.start(inMacro.getExpansion()), inMacro.getExpansion());
        }
      }
    }
    int next = 0;
    while (next < written.size()) {
      Token token = written.get(next);
      IASTPreprocessorMacroExpansion use = uses.get(offset + token.start());
      int end = use == null ? token.end() : Syntax.end(use) - offset;
      List<TracedToken> tokens = new ArrayList<>();
      for (; next < written.size() && written.get(next).start() < end; next++) {
        tokens.add(TracedToken.of(written.get(next).text(), OptionalInt.of(next)));
      }
      positionsByOffset.put(offset + token.start(), expanded.size());
      expanded.addAll(use == null ? tokens : expander.expand(use, tokens));
    }
    positionsByOffset.put(offset + text.length(), expanded.size());
    for (int position = 0; position < expanded.size(); position++) {
      OptionalInt origin = writtenAt(position);
      if (origin.isPresent()) {
        copies.computeIfAbsent(origin.getAsInt(), _ -> new ArrayList<>()).add(position);
      }
    }
  }

  /** Whether {@code use} expands to nothing. */
  public static boolean isEmpty(IASTPreprocessorMacroExpansion use) {
    return textOf(use).isEmpty();
  }

  /** What {@code use} expands to, with a blank between its tokens. */
  public static String textOf(IASTPreprocessorMacroExpansion use) {
    List<TracedToken> tokens =
        Lexer.tokens(use.getRawSignature()).stream()
            .map(token -> TracedToken.of(token.text(), OptionalInt.empty()))
            .toList();
    return new MacroExpander()
        .expand(use, tokens).stream().map(TracedToken::text).collect(Collectors.joining(" "));
  }

  /** The unexpanded tokens of {@code pieces}. */
  public static Span textOf(List<Piece> pieces) {
    return new Span(pieces.getFirst().written().first(), pieces.getLast().written().last());
  }

  /** The unexpanded tokens that {@code node} spans. */
  public Span textOf(IASTNode node) {
    return new Span(indexAt(Syntax.start(node)), indexAt(Syntax.end(node)) - 1);
  }

  public String expandedText(Span span) {
    return span.positions().mapToObj(this::word).collect(Collectors.joining(" "));
  }

  /** The expanded tokens that make up {@code node}. */
  public Span spanOf(IASTNode node) {
    IASTNodeLocation[] locations = node.getNodeLocations();
    IASTNodeLocation first = locations[0];
    IASTNodeLocation last = locations[locations.length - 1];
    return new Span(positionIn(first, 0), positionIn(last, last.getNodeLength()) - 1);
  }

  private int positionIn(IASTNodeLocation location, int distance) {
    return location instanceof IASTMacroExpansionLocation inMacro
        ? positionAt(Syntax.start(inMacro.getExpansion())) + location.getNodeOffset() + distance
        : positionAt(location.getNodeOffset() + distance);
  }

  private int positionAt(int fileOffset) {
    Map.Entry<Integer, Integer> next = positionsByOffset.ceilingEntry(fileOffset);
    return next == null ? expanded.size() : next.getValue();
  }

  /** Whether this expansion has {@code leaf}, a name or a literal, just where the parser saw it. */
  public boolean agreesOn(IASTNode leaf) {
    int position = spanOf(leaf).first();
    return position < expanded.size() && word(position).equals(leaf.toString());
  }

  /** Whether the text that {@code node} spans expands to it and to nothing more. */
  public boolean isWrittenAs(IASTNode node) {
    return spanOf(node)
        .equals(new Span(positionAt(Syntax.start(node)), positionAt(Syntax.end(node)) - 1));
  }

  /** The positions of the unchanged copies that the expansion makes of a token of the file. */
  public List<Integer> copiesOf(Token token) {
    return copies.getOrDefault(indexAt(token.start()), List.of());
  }

  /** Whether a macro applies {@code #} or {@code ##} to a token of the file. */
  public boolean isQuotedOrPasted(Token token) {
    return expander.wasQuoted(indexAt(token.start())) || expander.wasPasted(indexAt(token.start()));
  }

  private int indexAt(int fileOffset) {
    return Token.indexAt(written, fileOffset - offset);
  }

  public int size() {
    return expanded.size();
  }

  public String word(int position) {
    return expanded.get(position).text();
  }

  /** The written token that an expanded one copies; empty if it is from a macro's body. */
  public OptionalInt writtenAt(int position) {
    return expanded.get(position).written();
  }

  /** Whether a macro applies {@code ##} to one of these unexpanded tokens. */
  public boolean isPasted(Span text) {
    return text.positions().anyMatch(expander::wasPasted);
  }

  /** The numeric macro whose expansion holds the token at {@code position}. */
  public Optional<String> constantAt(int position) {
    return expanded.get(position).constant();
  }

  /** The object-like macros whose expansions hold the token at {@code position}. */
  public List<String> macrosOf(int position) {
    List<Invocation> open = new ArrayList<>();
    for (int at = 0; at < position; at++) {
      open.addAll(expanded.get(at).opens());
      open.removeAll(expanded.get(at).closes());
    }
    open.addAll(expanded.get(position).opens());
    return open.stream().filter(Invocation::objectLike).map(Invocation::name).toList();
  }

  /** The outermost object-like macro that expands to exactly {@code span}. */
  public Optional<String> objectLikeMacro(Span span) {
    return expanded.get(span.first()).opens().stream()
        .filter(use -> use.objectLike() && endOf(use, span).equals(OptionalInt.of(span.last())))
        .map(Invocation::name)
        .findFirst();
  }

  /**
   * The contiguous source text that expands to exactly {@code span}, if there is any.
   *
   * @param allowed selects, by their unexpanded tokens, the invocations that may be pieces of it
   */
  public Optional<List<Piece>> piecesOf(Span span, Predicate<Span> allowed) {
    List<Piece> pieces = new ArrayList<>();
    int position = span.first();
    while (position <= span.last()) {
      Piece piece = firstPiece(new Span(position, span.last()), allowed);
      if (piece == null
          || (!pieces.isEmpty()
              && pieces.getLast().written().last() + 1 != piece.written().first())) {
        return Optional.empty();
      }
      pieces.add(piece);
      position = piece.expanded().last() + 1;
    }
    return Optional.of(pieces);
  }

  private @Nullable Piece firstPiece(Span span, Predicate<Span> allowed) {
    TracedToken token = expanded.get(span.first());
    for (Invocation use : token.opens()) {
      OptionalInt end = endOf(use, span);
      if (end.isPresent() && use.written().filter(allowed).isPresent()) {
        return new Piece(use.written().orElseThrow(), new Span(span.first(), end.getAsInt()), true);
      }
    }
    if (token.written().isEmpty()) {
      return null;
    }
    int position = token.written().getAsInt();
    return new Piece(new Span(position, position), new Span(span.first(), span.first()), false);
  }

  private OptionalInt endOf(Invocation use, Span within) {
    return within.positions().filter(at -> expanded.get(at).closes().contains(use)).findFirst();
  }

  /** The unexpanded {@code text} on one line, cut into the parts around {@code holes}. */
  public List<String> spelling(Span text, List<Span> holes) {
    List<String> parts = new ArrayList<>();
    StringBuilder part = new StringBuilder();
    int position = text.first();
    while (position <= text.last()) {
      if (position > text.first()
          && written.get(position - 1).end() < written.get(position).start()) {
        part.append(' ');
      }
      if (parts.size() < holes.size() && holes.get(parts.size()).first() == position) {
        position = holes.get(parts.size()).last() + 1;
        parts.add(part.toString());
        part.setLength(0);
      } else {
        part.append(written.get(position++).text());
      }
    }
    parts.add(part.toString());
    return parts;
  }
}
