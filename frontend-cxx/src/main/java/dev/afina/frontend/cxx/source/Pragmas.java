package dev.afina.frontend.cxx.source;

import dev.afina.frontend.c.parse.CompilerInfo;
import dev.afina.frontend.c.parse.Token;
import dev.afina.frontend.c.pragma.Pragma;
import dev.afina.frontend.c.write.NestText;
import dev.afina.frontend.cxx.clang.Cursor;
import dev.afina.frontend.cxx.clang.Kind;
import dev.afina.frontend.cxx.clang.Span;
import dev.afina.ir.MissedReason;
import dev.afina.ir.Refusal;
import java.nio.file.Path;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The pragmas on, in and around the code that a nest is read from. Tuned code has none of those on
 * it or in it.
 */
public record Pragmas(
    UserFiles files, BuildConditions conditions, LocalUses uses, CompilerInfo compiler) {
  private static final String PREFIX = "# pragma ";

  /** Whether the author has written OpenMP in the target. */
  public boolean useOpenMp() {
    return files.tokensOf(files.unit().targetPath()).stream()
        .anyMatch(token -> token.text().startsWith(PREFIX + "omp "));
  }

  private static Stream<Pragma> in(List<Token> tokens) {
    return tokens.stream()
        .filter(token -> token.text().startsWith(PREFIX))
        .map(token ->
            new Pragma(token.text().substring(PREFIX.length()), token.start(), token.end(), false));
  }

  private boolean isObeyed(Pragma pragma, Path file) {
    return files.isActive(new Span(file, pragma.start(), pragma.end()))
        && (pragma.featureMacro().map(compiler.macros()::containsKey).orElse(true)
            || (pragma.isSimd() && compiler.hasOpenMpSimd()));
  }

  /** The directives between {@code statement} and the code before it. */
  private List<Token> directivesBefore(Cursor statement) {
    List<Token> all = files.tokensOf(statement.span().file());
    return all.subList(0, Token.indexAt(all, statement.span().start())).reversed().stream()
        .takeWhile(Token::isDirective)
        .toList()
        .reversed();
  }

  private Stream<Pragma> on(Cursor statement) {
    return in(directivesBefore(statement)).filter(pragma -> !pragma.standsAlone());
  }

  /**
   * The text of {@code statements} in a row, with the pragmas on the first.
   *
   * @throws dev.afina.ir.Refusal if other text cannot take its place
   */
  public NestText.Extent extentOf(List<Cursor> statements) {
    Cursor first = statements.getFirst();
    Path file = first.span().file();
    int start = on(first).mapToInt(Pragma::start).min().orElse(first.span().start());
    int open = 0;
    for (Token directive : directivesBefore(first).reversed()) {
      if (directive.start() >= start || open > 0) {
        open -= directive.nesting();
        start = Math.min(start, directive.start());
      }
    }
    Span whole = new Span(file, start, files.statement(statements.getLast()).end());
    checkDirectives(whole);
    Cursor parent = first.parent().orElseThrow();
    List<Token> tokens =
        files.tokensIn(whole).stream().filter(token -> !token.isDirective()).toList();
    Token before =
        files
            .tokensOf(file)
            .subList(0, Token.indexAt(files.tokensOf(file), start))
            .reversed()
            .stream()
            .filter(token -> !token.isDirective())
            .findFirst()
            .orElseThrow();
    if (!before.text().matches(parent.is(Kind.BLOCK) ? "[;{}]" : "\\)|:|else|do")
        || parent.is(Kind.ATTRIBUTED)) {
      throw MissedReason.PRAGMA.at(first.origin(), before.text());
    }
    List<Cursor> siblings =
        parent.operands().stream().filter(other -> !statements.contains(other)).toList();
    if (tokens.isEmpty()
        || !tokens.getLast().text().matches("[;}]")
        || (first.kind().isLoop() && !tokens.getFirst().text().matches("for|while|do"))
        || parent.span().start() >= first.span().start()
        || siblings.stream().anyMatch(other -> other.span().meets(whole))) {
      throw MissedReason.LOOP_IN_MACRO.at(first.origin());
    }
    return new NestText.Extent(
        start, first.span().start(), whole.end(), parent.span().start(), !parent.is(Kind.BLOCK));
  }

  /** Only pragmas and whole conditionals can move into a block. */
  private void checkDirectives(Span text) {
    int open = 0;
    List<Token> directives = files.tokensIn(text).stream().filter(Token::isDirective).toList();
    for (Token directive : directives) {
      boolean fits = directive.isDirective(open > 0 ? "pragma|if.*|el.*|endif" : "pragma|if.*");
      open += directive.nesting();
      if (!fits || (open > 0 && directive.equals(directives.getLast()))) {
        throw MissedReason.PREPROCESSOR.at(
            files.unit().origin(text.file(), directive.start()), directive.quoted());
      }
    }
  }

  /**
   * The terms of an {@code #if} under which the {@code statements} in {@code text} mean the same
   * without their pragmas.
   *
   * @throws dev.afina.ir.Refusal if they do not in this build
   */
  public Set<String> termsToDrop(Span text, List<Cursor> statements) {
    Set<String> terms = new LinkedHashSet<>();
    List<Token> tokens = files.tokensIn(text);
    if (conditions
        .expanded(tokens.stream().map(Token::text).collect(Collectors.toSet()))
        .contains("_Pragma")) {
      if (compiler.macros().containsKey("_OPENMP")) {
        throw MissedReason.DIRECTIVE.at(statements.getFirst().origin(), "_Pragma");
      }
      terms.add("!defined(_OPENMP)");
    }
    for (Pragma pragma :
        in(tokens)
            .filter(pragma ->
                !pragma.isNoOp()
                    && files.isActive(new Span(text.file(), pragma.start(), pragma.end())))
            .toList()) {
      // No macro tells of -fopenmp-simd.
      if (!pragma.canBeDropped()
          && (isObeyed(pragma, text.file()) || pragma.isSimd() || pragma.belongsToBlock())) {
        throw obstacle(pragma, text.file());
      }
      pragma
          .featureMacro()
          .filter(_ -> !isObeyed(pragma, text.file()))
          .ifPresent(macro -> terms.add("!defined(" + macro + ")"));
    }
    statements.stream()
        .flatMap(each -> each.walk().stream())
        .filter(each -> each.kind().isLoop())
        .forEach(this::checkPrivates);
    return terms;
  }

  /** Refuses a parallel loop whose private copies make it differ from the serial loop. */
  private void checkPrivates(Cursor loop) {
    for (Pragma pragma :
        on(loop).filter(each -> each.isOpenMp() && isObeyed(each, loop.span().file())).toList()) {
      Set<String> privates = conditions.expanded(Set.copyOf(pragma.namesIn("private")));
      Set<String> copied = conditions.expanded(Set.copyOf(pragma.namesIn("firstprivate")));
      loop.walk().stream()
          .filter(each -> each.is(Kind.FOR))
          .limit(pragma.depth())
          .flatMap(each -> each.operands().getFirst().operands().stream().limit(1))
          .forEach(counter -> privates.add(counter.name()));
      for (Cursor use :
          loop.walk().stream().filter(each -> each.is(Kind.NAME, Kind.MEMBER)).toList()) {
        Cursor variable =
            use.referenced().filter(found -> !loop.span().contains(found.span())).orElse(null);
        if (variable == null
            || !(privates.contains(variable.name()) || copied.contains(variable.name()))) {
          continue;
        }
        boolean isValue = variable.type().number().isPresent() || variable.type().isRawPointer();
        if (!isValue
            || variable.isGlobal()
            || variable.is(Kind.FIELD)
            || (copied.contains(variable.name())
                ? uses.isModifiedIn(variable, loop.span())
                : uses.isLiveAfter(variable, loop))) {
          throw MissedReason.PRIVATE_VALUE.at(loop.origin(), variable.name());
        }
      }
    }
  }

  /**
   * Whether {@code nest} runs on the author's threads.
   *
   * @param globals the names of those that it uses
   * @throws dev.afina.ir.Refusal if a directive around it limits what may stand there
   */
  public boolean isInParallelRegion(Cursor nest, Set<String> globals) {
    Path file = nest.span().file();
    boolean isParallel = false;
    for (Pragma pragma :
        nest.outwards().skip(1).filter(Cursor::isStatement).flatMap(this::on).toList()) {
      boolean isObeyed = isObeyed(pragma, file);
      if (pragma.depth() > 1
          || (pragma.restrictsBody() && (isObeyed || pragma.isSimd()))
          || !pragma.namesIn("default").stream().allMatch("shared"::equals)
          || !Collections.disjoint(
              conditions.expanded(Set.copyOf(pragma.namesIn(Pragma.COPYING))), globals)) {
        throw obstacle(pragma, file);
      }
      isParallel |= pragma.isOpenMp();
    }
    for (Path other :
        files.paths().stream()
            .filter(
                each -> !globals.isEmpty() && files.unit().textOf(each).contains("threadprivate"))
            .toList()) {
      for (Pragma pragma :
          in(files.tokensOf(other))
              .filter(each -> !Collections.disjoint(each.namesIn("threadprivate"), globals))
              .toList()) {
        throw obstacle(pragma, other);
      }
    }
    return isParallel;
  }

  private Refusal obstacle(Pragma pragma, Path file) {
    return MissedReason.DIRECTIVE.at(files.unit().origin(file, pragma.start()), pragma.quoted());
  }
}
