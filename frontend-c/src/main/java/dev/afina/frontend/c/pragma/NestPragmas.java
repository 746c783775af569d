package dev.afina.frontend.c.pragma;

import dev.afina.frontend.c.parse.ParsedFile;
import dev.afina.frontend.c.parse.Syntax;
import dev.afina.frontend.c.parse.Token;
import dev.afina.ir.MissedReason;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.stream.Stream;
import org.eclipse.cdt.core.dom.ast.IASTStatement;

/**
 * The pragmas on, in and between loops that tuned code replaces. Tuned code has none of them. Those
 * that this build ignores are comments, and a build that obeys them must get the original.
 */
public record NestPragmas(ParsedFile file, Pragmas pragmas, List<? extends IASTStatement> loops) {
  /**
   * True unless simd directives are obeyed, which no macro tells. Compilers fold it to a constant.
   */
  private static final String IGNORES_SIMD =
      "__extension__({ int afina_no_simd = 0, afina_lane; _Pragma(\"omp simd"
          + " private(afina_no_simd)\") for (afina_lane = 0; afina_lane < 1; afina_lane++) {"
          + " afina_no_simd = 1; } afina_no_simd; })";

  /** Where the text to replace starts. */
  public int start() {
    return pragmas.startOf(loops.getFirst(), onFirstLoop());
  }

  private List<Pragma> onFirstLoop() {
    return pragmas.on(loops.getFirst()).stream()
        .dropWhile(pragma -> pragma.belongsToBlock() && pragmas.isIgnored(pragma))
        .toList();
  }

  /** Refuses the loops unless a copy without their directives would mean the same in this build. */
  public void check() {
    check(false);
  }

  /** The same, where the pragma of the first loop may be one that new code {@code honours}. */
  public void check(boolean honours) {
    int previousEnd = start();
    for (IASTStatement loop : loops) {
      checkConditionals(file.tokensOf(loop));
      boolean isFirst = loop.equals(loops.getFirst());
      List<Pragma> bound = isFirst ? onFirstLoop() : pragmas.on(loop);
      pragmas.refuseAny(
          Stream.concat(
                  bound.stream().filter(_ -> !honours),
                  pragmas.between(Syntax.start(loop), Syntax.end(loop)))
              .filter(pragma -> !pragma.canBeDropped() && !pragmas.isIgnored(pragma)));
      pragmas.refuseAny(
          pragmas.between(previousEnd, Syntax.start(loop)).filter(Pragma::belongsToBlock));
      if (!isFirst) {
        checkGap(file.tokensBetween(previousEnd, pragmas.startOf(loop)));
      }
      // The build guard covers only a macro that stands right before the first loop.
      var uses = file.macroUses().subMap(previousEnd, true, Syntax.start(loop), false);
      if (uses.size() > (isFirst ? 1 : 0)) {
        throw file.refuse(MissedReason.PRAGMA, uses.firstEntry().getValue());
      }
      previousEnd = Syntax.end(loop);
    }
    pragmas.refuseAny(
        pragmas.restricting(loops.getFirst()).stream()
            .filter(pragma ->
                !pragmas.isIgnored(pragma)
                    || pragma.isSimd()
                    || pragma.depth() > 1
                    || !pragma.namesIn("tile").isEmpty()));
    if (file.compiler().macros().containsKey("__clang__")) {
      pragmas.refuseAny(defaultNoneAround());
    }
  }

  /**
   * Under {@code -fopenmp-simd}, clang enforces {@code default(none)} but defines no macro. It
   * would reject tuned code, which lacks the directives that make its counters and temporaries
   * private.
   */
  private Stream<Pragma> defaultNoneAround() {
    return Syntax.outwards(loops.getFirst().getParent())
        .flatMap(outer -> pragmas.on(outer).stream())
        .filter(pragma ->
            pragma.isOpenMp()
                && pragma.namesIn("default").contains("none")
                && ignored().anyMatch(Pragma::isOpenMp));
  }

  private void checkGap(List<Token> tokens) {
    checkConditionals(tokens);
    for (Token token : tokens) {
      if (!pragmas.isScopMark(token) && !pragmas.isPartOfIgnored(token) && token.nesting() == 0) {
        throw file.refuse(MissedReason.PRAGMA, token);
      }
    }
  }

  /** The only other directives allowed are whole {@code #if} constructs outside macros. */
  private void checkConditionals(List<Token> tokens) {
    Deque<Token> open = new ArrayDeque<>();
    for (Token token : tokens) {
      if (!token.isDirective() || token.isDirective("pragma")) {
        continue;
      }
      var use = file.macroUses().floorEntry(token.start());
      if (!token.isDirective(open.isEmpty() ? "if|ifdef|ifndef" : "if|ifdef|ifndef|elif|else|endif")
          || (use != null && token.start() < Syntax.end(use.getValue()))) {
        throw file.refuse(MissedReason.PREPROCESSOR, token);
      }
      if (token.nesting() > 0) {
        open.push(token);
      } else if (token.nesting() < 0) {
        open.pop();
      }
    }
    if (!open.isEmpty()) {
      throw file.refuse(MissedReason.PREPROCESSOR, open.pop());
    }
  }

  /**
   * The terms of an {@code #if} that fails where OpenMP or OpenACC would obey an ignored pragma.
   */
  public List<String> conditions() {
    return Stream.concat(
            ignored().flatMap(pragma -> pragma.featureMacro().stream()),
            defaultNoneAround().map(_ -> "__clang__"))
        .distinct()
        .map(macro -> "!defined(" + macro + ")")
        .toList();
  }

  /** The expressions that are false where {@code -fopenmp-simd} would obey one. */
  public List<String> comparisons() {
    return ignored().anyMatch(Pragma::isSimd) ? List.of(IGNORES_SIMD) : List.of();
  }

  private Stream<Pragma> ignored() {
    return Stream.concat(
            pragmas.between(start(), Syntax.end(loops.getLast())),
            pragmas.restricting(loops.getFirst()).stream())
        .filter(pragmas::isIgnored);
  }
}
