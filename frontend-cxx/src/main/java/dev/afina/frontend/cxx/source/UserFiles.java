package dev.afina.frontend.cxx.source;

import dev.afina.frontend.IncludeLines;
import dev.afina.frontend.Reachable;
import dev.afina.frontend.c.parse.Lexer;
import dev.afina.frontend.c.parse.Token;
import dev.afina.frontend.cxx.clang.Cursor;
import dev.afina.frontend.cxx.clang.Kind;
import dev.afina.frontend.cxx.clang.Span;
import dev.afina.frontend.cxx.clang.TranslationUnit;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The text and the declarations of a unit, outside system headers. */
public final class UserFiles {
  private final TranslationUnit unit;
  private final List<Path> paths;
  private final Set<String> reachedFromTarget;
  private final Map<Path, List<Token>> tokens = new HashMap<>();
  private final Map<Path, List<Span>> skipped = new HashMap<>();
  private final List<Cursor> declarations = new ArrayList<>();

  public UserFiles(TranslationUnit unit) {
    this.unit = unit;
    paths = unit.userFiles();
    unit.declarations().forEach(this::add);
    Map<String, List<Path>> byName =
        paths.stream().collect(Collectors.groupingBy(file -> file.getFileName().toString()));
    reachedFromTarget =
        Reachable.from(
            Set.of(unit.targetPath().getFileName().toString()),
            name ->
                byName.getOrDefault(name, List.of()).stream()
                    .flatMap(file -> IncludeLines.namesIn(unit.textOf(file))));
  }

  private void add(Cursor declaration) {
    declarations.add(declaration);
    if (declaration.kind().isClass()
        || declaration.is(Kind.NAMESPACE, Kind.LINKAGE, Kind.ENUM, Kind.FRIEND)) {
      declaration.children().stream()
          .filter(inner -> !inner.isExpression() && !inner.is(Kind.OTHER, Kind.BASE))
          .forEach(this::add);
    }
  }

  public TranslationUnit unit() {
    return unit;
  }

  List<Path> paths() {
    return paths;
  }

  /** All outside functions, with the members of classes. */
  public List<Cursor> declarations() {
    return declarations;
  }

  /** With each directive as one, and with inactive code. */
  public List<Token> tokensOf(Path file) {
    // Blanks in place of a byte order mark keep the offsets.
    return tokens.computeIfAbsent(
        file,
        _ ->
            Lexer.tokensAndDirectives(
                unit.textOf(file).replaceFirst("^\u00ef\u00bb\u00bf", "   ")));
  }

  public List<Token> tokensIn(Span span) {
    List<Token> all = tokensOf(span.file());
    return all.subList(Token.indexAt(all, span.start()), Token.indexAt(all, span.end()));
  }

  /** Whether this build compiles the text. */
  boolean isActive(Span span) {
    return skipped.computeIfAbsent(span.file(), unit::skipped).stream()
        .noneMatch(range -> range.contains(span));
  }

  /** Those of all files, with repeats. */
  public Stream<String> words() {
    return paths.stream()
        .flatMap(file -> tokensOf(file).stream())
        .flatMap(token -> Stream.of(token.text().split(" ", -1)))
        .filter(word -> !word.isEmpty() && Lexer.isIdentifier(word));
  }

  /** The names of the target and of the files that it includes, directly or not. */
  Set<String> reachedFromTarget() {
    return reachedFromTarget;
  }

  /** A statement with the semicolon that ends it. */
  public Span statement(Cursor statement) {
    Span span = statement.span();
    Cursor last = statement;
    while (last.is(
            Kind.FOR,
            Kind.RANGE_FOR,
            Kind.WHILE,
            Kind.IF,
            Kind.SWITCH,
            Kind.ATTRIBUTED,
            Kind.LABEL,
            Kind.CASE,
            Kind.DEFAULT)
        && !last.operands().isEmpty()) {
      last = last.operands().getLast();
    }
    List<Token> all = tokensOf(span.file());
    int next = Token.indexAt(all, span.end());
    return !last.is(Kind.BLOCK, Kind.DECLARATION, Kind.EMPTY, Kind.TRY)
            && next < all.size()
            && all.get(next).is(";")
        ? new Span(span.file(), span.start(), all.get(next).end())
        : span;
  }
}
