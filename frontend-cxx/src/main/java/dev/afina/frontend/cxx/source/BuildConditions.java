package dev.afina.frontend.cxx.source;

import dev.afina.frontend.Reachable;
import dev.afina.frontend.c.guard.BuildGuard;
import dev.afina.frontend.c.parse.CompilerInfo;
import dev.afina.frontend.c.parse.Lexer;
import dev.afina.frontend.c.parse.Token;
import dev.afina.frontend.c.pragma.Pragma;
import dev.afina.frontend.cxx.clang.Cursor;
import dev.afina.frontend.cxx.clang.Kind;
import dev.afina.frontend.cxx.clang.Span;
import dev.afina.frontend.cxx.clang.TranslationUnit;
import dev.afina.ir.MissedReason;
import dev.afina.ir.Origin;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Finds the guard under which another build compiles the same text for a nest: each conditional
 * that matters takes the same branch, and each macro that a build can set has the same value.
 */
public final class BuildConditions {
  private static final Pattern KEYWORD =
      Pattern.compile(
          "auto|bool|break|case|char|class|const|constexpr|continue|default|do|double|else|false|float|for|if|inline|int|long|operator|return|short|sizeof|static|static_cast|std|struct|switch|template|this|true|typedef|typename|unsigned|using|void|while");

  /** A checking library would test the addresses that the guard computes. */
  private static final List<String> ALWAYS =
      List.of("!defined(_GLIBCXX_ASSERTIONS)", "!defined(_GLIBCXX_DEBUG)");

  /** An {@code #if} with its other directives, the {@code #endif} last. */
  private record Group(Path file, List<Token> directives) {
    Span span() {
      return new Span(file, directives.getFirst().start(), directives.getLast().end());
    }

    Set<String> tested() {
      return directives.stream()
          .flatMap(directive -> wordsOf(directive).skip(2))
          .filter(Lexer::isIdentifier)
          .collect(Collectors.toSet());
    }
  }

  private final UserFiles files;
  private final List<Group> groups = new ArrayList<>();
  private final Map<String, List<Cursor>> declarations;
  private final Map<Path, List<Span>> functions;
  private final Map<String, List<String>> macroWords = new HashMap<>();

  /** For each macro with parameters, a use of it on their own names. */
  private final Map<String, String> uses = new HashMap<>();

  private final Map<String, Span> definedAt = new HashMap<>();

  /** The definitions of this build. */
  private final Map<String, String> values = new HashMap<>();

  /** The macros that the command line sets, or that get a default if it does not. */
  private final Set<String> settable = new HashSet<>();

  private final Set<String> undefined = new HashSet<>();
  private final boolean hasAssertions;

  private final Map<Set<Cursor>, BuildGuard> guards = new HashMap<>();
  private final Map<String, Set<String>> namesBehind = new HashMap<>();
  private final Map<Span, Contents> contents = new HashMap<>();

  /**
   * What a conditional holds, in any of its branches. Names count only outside functions, but for
   * those of macros.
   */
  private record Contents(boolean isInFunction, boolean affectsAllNames, Set<String> names) {}

  public BuildConditions(UserFiles files, CompilerInfo compiler) {
    this.files = files;
    hasAssertions = !compiler.macros().containsKey("NDEBUG");
    declarations =
        files.declarations().stream()
            .filter(each -> !each.is(Kind.NAMESPACE, Kind.LINKAGE, Kind.FRIEND))
            .collect(Collectors.groupingBy(Cursor::name));
    functions =
        files.declarations().stream()
            .filter(each -> each.kind().isFunction())
            .map(Cursor::span)
            .collect(Collectors.groupingBy(Span::file));
    for (String definition : compiler.valuesOf("-D")) {
      String[] parts = definition.split("=", 2);
      List<Token> head = Lexer.tokens(parts[0]);
      settable.add(head.getFirst().text());
      define(head, Lexer.tokens(parts.length == 1 ? "1" : parts[1]));
    }
    files.paths().forEach(this::scan);
  }

  private static Stream<String> wordsOf(Token token) {
    return token.isDirective() ? Stream.of(token.text().split(" ", -1)) : Stream.of(token.text());
  }

  private void define(List<Token> head, List<Token> body) {
    String name = head.getFirst().text();
    if (head.size() > 1) {
      uses.put(name, Token.spelling(head));
    }
    values.put(name, Token.spelling(body));
    body.forEach(
        token -> macroWords.computeIfAbsent(name, _ -> new ArrayList<>()).add(token.text()));
  }

  private void scan(Path file) {
    Deque<Group> open = new ArrayDeque<>();
    Set<Token> setsOwnMacro = new HashSet<>();
    for (Token token : files.tokensOf(file)) {
      if (token.nesting() > 0) {
        open.push(new Group(file, new ArrayList<>()));
      }
      if (token.isDirective("if.*|el.*|endif") && !open.isEmpty()) {
        open.getFirst().directives().add(token);
      }
      if (token.nesting() < 0 && !open.isEmpty()) {
        Group group = open.pop();
        // Its condition no longer holds at the nest, as with an include guard or a default.
        if (!setsOwnMacro.contains(group.directives().getFirst())) {
          groups.add(group);
        }
      }
      if (token.isDirective("define|undef") && wordsOf(token).count() > 2) {
        String name = wordsOf(token).toList().get(2);
        Optional<Group> own =
            open.stream().limit(1).filter(group -> group.tested().contains(name)).findFirst();
        own.ifPresent(group -> {
          setsOwnMacro.add(group.directives().getFirst());
          settable.add(name);
        });
        addMacro(
            name,
            new Span(file, token.start(), token.end()),
            token.isDirective("undef"),
            own.isPresent());
      }
    }
  }

  private void addMacro(String name, Span directive, boolean removes, boolean isDefault) {
    if (removes && !isDefault) {
      undefined.add(name);
    }
    if (removes || !files.isActive(directive)) {
      return;
    }
    List<Token> line =
        Lexer.tokens(
            files.unit().textOf(directive.file()).substring(directive.start(), directive.end()));
    boolean hasParameters =
        line.size() > 3 && line.get(3).is("(") && line.get(3).start() == line.get(2).end();
    int body =
        hasParameters ? 1 + (int) line.stream().takeWhile(token -> !token.is(")")).count() : 3;
    define(line.subList(2, body), line.subList(body, line.size()));
    definedAt.put(name, directive);
  }

  public boolean isMacro(String word) {
    return macroWords.containsKey(word);
  }

  /** All words that {@code words} may expand to. */
  Set<String> expanded(Set<String> words) {
    return Reachable.from(words, word -> macroWords.getOrDefault(word, List.of()).stream());
  }

  /**
   * For a nest at {@code origin} that was read from these {@code definitions} of functions.
   *
   * @throws dev.afina.ir.Refusal if no test at the nest can tell
   */
  public BuildGuard of(Collection<Cursor> definitions, Origin origin) {
    return guards.computeIfAbsent(Set.copyOf(definitions), _ -> guardFor(definitions, origin));
  }

  private BuildGuard guardFor(Collection<Cursor> definitions, Origin origin) {
    List<Span> code =
        definitions.stream().filter(each -> !each.isInSystemHeader()).map(Cursor::span).toList();
    Set<String> names =
        namesUsedBy(definitions.stream().filter(each -> !each.isInSystemHeader()).toList());
    List<Span> types =
        names.stream()
            .flatMap(name -> declarations.getOrDefault(name, List.of()).stream())
            .filter(each -> each.kind().isClass() || each.is(Kind.ENUMERATOR))
            .flatMap(BuildConditions::partsOf)
            .map(Cursor::span)
            .distinct()
            .toList();
    Set<String> terms = new LinkedHashSet<>(ALWAYS);
    // Code in a header must be the same text in each file that includes it.
    Set<String> ownFiles = files.reachedFromTarget();
    for (Group group : groups) {
      boolean isNear =
          ownFiles.contains(group.file().getFileName().toString())
              || code.stream().anyMatch(span -> span.file().equals(group.file()));
      if (isNear
          && files.isActive(new Span(group.file(), group.span().start() - 1, group.span().start()))
          && matters(group, code, types, names)) {
        for (String macro :
            expanded(group.tested()).stream().filter(undefined::contains).toList()) {
          throw MissedReason.UNTESTABLE_BUILD.at(origin, macro);
        }
        terms.addAll(termsOf(group));
      }
    }
    if (!hasAssertions && names.contains("assert")) {
      terms.add("defined(NDEBUG)");
    }
    List<String> comparisons = new ArrayList<>(List.of("sizeof(long) == 8"));
    for (String macro :
        names.stream().filter(settable::contains).filter(values::containsKey).sorted().toList()) {
      String value = expansionOf(macro, Set.of());
      Span definition = definedAt.get(macro);
      // It was reached only through a name that other code has too.
      if (definition != null && !precedes(definition, code)) {
        continue;
      }
      // No number comes from a string.
      if (value.contains("\"")) {
        continue;
      }
      if (undefined.contains(macro)
          || value.replaceAll("\\(.*\\)", "").contains(",")
          || uses.getOrDefault(macro, "").contains("...")) {
        throw MissedReason.UNTESTABLE_BUILD.at(origin, macro);
      }

      comparisons.add(
          "!__builtin_strcmp(%s(%s), \"%s\")"
              .formatted(
                  BuildGuard.TEXT, uses.getOrDefault(macro, macro), value.replace("\\", "\\\\")));
    }
    return new BuildGuard(
        terms.stream().map(term -> new BuildGuard.Term(term, files.unit().targetPath())).toList(),
        comparisons,
        List.of(),
        Set.of());
  }

  /** Whether some of the {@code code} may come after {@code definition}. */
  private boolean precedes(Span definition, List<Span> code) {
    TranslationUnit unit = files.unit();
    int position =
        definition.file().equals(unit.main())
            ? definition.start()
            : unit.includedAt(definition.file());
    return code.stream()
        .anyMatch(span ->
            (span.file().equals(unit.main()) ? span.end() : unit.includedAt(span.file()))
                >= position);
  }

  private String expansionOf(String word, Set<String> active) {
    String value = values.get(word);
    return value == null || active.contains(word) || (uses.containsKey(word) && !active.isEmpty())
        ? word
        : Pattern.compile("\\b[A-Za-z_]\\w*")
            .matcher(value)
            .replaceAll(inner ->
                Matcher.quoteReplacement(
                    expansionOf(
                        inner.group(),
                        Stream.concat(active.stream(), Stream.of(word))
                            .collect(Collectors.toSet()))));
  }

  /** With those that their declarations and macros lead to. */
  private Set<String> namesUsedBy(List<Cursor> definitions) {
    Set<String> direct = new HashSet<>();
    for (Cursor function : definitions) {
      Set<String> locals =
          function.walk().stream()
              .filter(each -> each.is(Kind.VARIABLE, Kind.PARAMETER))
              .map(Cursor::name)
              .collect(Collectors.toSet());
      function.walk().stream()
          .filter(each -> each.is(Kind.NAME, Kind.MEMBER))
          .flatMap(each -> each.referenced().stream())
          .filter(each -> each.owner().filter(owner -> owner.kind().isFunction()).isEmpty())
          .forEach(each -> locals.remove(each.name()));
      namesIn(function.span()).filter(name -> !locals.contains(name)).forEach(direct::add);
      function.owners().forEach(owner -> direct.add(owner.name()));
    }
    return Reachable.from(
        direct,
        name ->
            namesBehind
                .computeIfAbsent(
                    name,
                    _ ->
                        Stream.concat(
                                macroWords.getOrDefault(name, List.of()).stream()
                                    .filter(BuildConditions::isName),
                                declarations.getOrDefault(name, List.of()).stream()
                                    .flatMap(this::namesInHead))
                            .collect(Collectors.toSet()))
                .stream());
  }

  private Stream<String> namesInHead(Cursor declaration) {
    return partsOf(declaration).flatMap(this::namesOutsideBody);
  }

  /**
   * An enumerator's value depends on those before it, and a copy of an object on all its fields.
   */
  private static Stream<Cursor> partsOf(Cursor declaration) {
    return declaration.is(Kind.ENUMERATOR)
        ? declaration.owner().stream()
        : Stream.concat(
            Stream.of(declaration),
            declaration.children().stream()
                .filter(part -> declaration.kind().isClass() && part.is(Kind.FIELD)));
  }

  private Stream<String> namesOutsideBody(Cursor declaration) {
    boolean hasBody = declaration.kind().isClass() || declaration.kind().isFunction();
    // A constant may come from a function.
    boolean isConstant =
        files.tokensIn(declaration.span()).stream()
            .limit(8)
            .anyMatch(token -> token.is("constexpr"));
    return files.tokensIn(declaration.span()).stream()
        .takeWhile(token -> !hasBody || isConstant || !token.is("{"))
        .map(Token::text)
        .filter(BuildConditions::isName);
  }

  private Stream<String> namesIn(Span span) {
    return files.tokensIn(span).stream()
        .filter(token ->
            !token.isDirective()
                && files.isActive(new Span(span.file(), token.start(), token.end())))
        .map(Token::text)
        .filter(BuildConditions::isName);
  }

  private static boolean isName(String word) {
    return Lexer.isIdentifier(word) && !word.endsWith("\"") && !KEYWORD.matcher(word).matches();
  }

  private boolean matters(Group group, List<Span> code, List<Span> types, Set<String> names) {
    Span span = group.span();
    if (code.stream().anyMatch(span::meets)) {
      return true;
    }
    Contents inside = contents.computeIfAbsent(span, this::contentsOf);
    return inside.affectsAllNames()
        || inside.names().stream().anyMatch(names::contains)
        || (!inside.isInFunction() && types.stream().anyMatch(span::meets));
  }

  private Contents contentsOf(Span span) {
    boolean isInFunction =
        functions.getOrDefault(span.file(), List.of()).stream()
            .anyMatch(function -> function.contains(span));
    List<Token> tokens =
        files.tokensIn(span).stream()
            .filter(token -> token.isDirective() || !isInFunction)
            .toList();
    return new Contents(
        isInFunction,
        tokens.stream()
            .anyMatch(token ->
                token.is("using") || (token.isDirective("include") && token.text().contains("\""))),
        tokens.stream()
            .flatMap(token ->
                token.isDirective("define|undef")
                    ? wordsOf(token).skip(2).limit(1)
                    : Stream.of(token.text()))
            .collect(Collectors.toSet()));
  }

  /** That each branch before the one of this build is not taken, and that this one is. */
  private List<String> termsOf(Group group) {
    List<String> terms = new ArrayList<>();
    for (int at = 0; at + 1 < group.directives().size(); at++) {
      Token directive = group.directives().get(at);
      boolean isTaken =
          files.isActive(
              new Span(group.file(), directive.start(), group.directives().get(at + 1).start()));
      String operand =
          Pragma.tightened(wordsOf(directive).skip(2).collect(Collectors.joining(" ")));
      if (directive.isDirective(".*def")) {
        terms.add(
            (isTaken == directive.isDirective(".*ndef") ? "!" : "") + "defined(" + operand + ")");
      } else if (!operand.matches("\\d*")) {
        terms.add((isTaken ? "" : "!") + (operand.matches("\\w+") ? operand : "(" + operand + ")"));
      }
      if (isTaken) {
        break;
      }
    }
    return terms;
  }
}
