package dev.afina.frontend.c.cpp;

import dev.afina.frontend.c.parse.Lexer;
import dev.afina.frontend.c.parse.ParsedFile;
import dev.afina.frontend.c.parse.Token;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.eclipse.cdt.core.dom.ast.IASTFileLocation;
import org.eclipse.cdt.core.dom.ast.IASTNode;
import org.eclipse.cdt.core.dom.ast.IASTPreprocessorIncludeStatement;

/**
 * The unexpanded tokens of a translation unit, in active and inactive branches alike. Each header's
 * tokens follow its {@code #include}, except for the standard library's. A "position" is an index
 * into this list.
 */
public final class UnitTokens {
  /**
   * A token and the branch that it is in.
   *
   * @param isGenerated whether it is in a header that may differ in another build
   */
  public record Entry(Token token, Branch branch, boolean isInHeader, boolean isGenerated) {}

  /** The positions from {@code start} up to {@code end}. */
  public record Range(int start, int end) {
    public boolean contains(int position) {
      return start <= position && position < end;
    }
  }

  /** The tokens of one inclusion of a file, and the position of each. */
  record Positions(List<Token> tokens, List<Integer> positions) {}

  final List<Entry> entries = new ArrayList<>();
  final MacroTable macros = new MacroTable();
  final Map<Optional<IASTPreprocessorIncludeStatement>, Positions> inclusions = new HashMap<>();
  final NavigableMap<Integer, Range> branches = new TreeMap<>();
  final Set<Integer> missingHeaders = new HashSet<>();
  final Set<Path> headers = new HashSet<>();
  boolean hasTextFromBuild;

  private UnitTokens() {}

  public static UnitTokens of(ParsedFile file) {
    UnitTokens unit = new UnitTokens();
    new UnitReader(file, unit).read();
    return unit;
  }

  public int size() {
    return entries.size();
  }

  public Entry at(int position) {
    return entries.get(position);
  }

  public String word(int position) {
    return at(position).token().text();
  }

  public MacroTable macros() {
    return macros;
  }

  /** The range of each branch of a conditional, from its directive up to the next, in order. */
  public Collection<Range> branches() {
    return branches.values();
  }

  public Set<Path> headers() {
    return headers;
  }

  /** The names that only other builds may declare or define. */
  public Stream<String> inactiveNames() {
    return entries.stream()
        .filter(entry -> !entry.branch().isActive() && !entry.branch().isDead())
        .map(Entry::token)
        .flatMap(token ->
            token.keyword().equals("define")
                ? Stream.of(token.text().split(" ", 4)).skip(2).limit(1)
                : Stream.of(token.text()))
        .filter(Lexer::isIdentifier);
  }

  /** Whether there is no conditional, no generated header and no -D flag. */
  public boolean isSameInAllBuilds() {
    return branches.isEmpty() && !hasTextFromBuild;
  }

  /** Whether the token is an {@code #include} of a project header that was not found. */
  public boolean isMissingHeader(int position) {
    return missingHeaders.contains(position);
  }

  /** The positions of {@code node}; empty if it is in the standard library. */
  public Optional<Range> rangeOf(IASTNode node) {
    IASTFileLocation location = node.getFileLocation();
    Positions file =
        location == null
            ? null
            : inclusions.get(Optional.ofNullable(location.getContextInclusionStatement()));
    if (location == null || file == null) {
      return Optional.empty();
    }
    int first = Token.indexAt(file.tokens(), location.getNodeOffset());
    int last =
        Token.indexAt(file.tokens(), location.getNodeOffset() + location.getNodeLength()) - 1;
    return first > last
        ? Optional.empty()
        : Optional.of(new Range(file.positions().get(first), file.positions().get(last) + 1));
  }

  /** The positions of the code tokens in {@code range}, without the directives. */
  public IntStream codeIn(Range range) {
    return IntStream.range(range.start(), range.end()).filter(this::isCode);
  }

  /** The position of the first code token after {@code position}, or else the size. */
  public int codeAfter(int position) {
    return codeIn(new Range(position + 1, size())).findFirst().orElse(size());
  }

  /** The position of the last code token before {@code position}, or else -1. */
  public int codeBefore(int position) {
    return IntStream.iterate(position - 1, at -> at >= 0, at -> at - 1)
        .filter(this::isCode)
        .findFirst()
        .orElse(-1);
  }

  private boolean isCode(int position) {
    return !at(position).token().isDirective();
  }
}
